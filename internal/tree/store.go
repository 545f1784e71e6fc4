package tree

import (
	"strings"

	"go.yaml.in/yaml/v3"
)

// store holds a document's tree in three allocations. The garbage collector
// marks those much faster than hundreds of small ones.
type store struct {
	nodes    []Node
	pointers []*Node
	texts    strings.Builder
}

// reserve makes room for the tree of raw. Should more be taken, that is allocated singly.
func (s *store) reserve(raw *yaml.Node) {
	values, bytes := sizeOf(raw)
	s.nodes, s.pointers = make([]Node, values), make([]*Node, values)
	s.texts.Grow(bytes)
}

func sizeOf(raw *yaml.Node) (values, bytes int) {
	values, bytes = 1, len(raw.Value)
	for i, child := range raw.Content {
		childValues, childBytes := sizeOf(child)
		if isKey := raw.Kind == yaml.MappingNode && i%2 == 0; !isKey {
			values += childValues
		}
		bytes += childBytes
	}
	return values, bytes
}

func (s *store) node() *Node {
	if len(s.nodes) == 0 {
		return new(Node)
	}
	n := &s.nodes[0]
	s.nodes = s.nodes[1:]
	return n
}

// children returns an empty list with room for count nodes.
func (s *store) children(count int) []*Node {
	if count == 0 || len(s.pointers) < count { // an empty list would keep the store alive in a copy
		return make([]*Node, 0, count)
	}
	list := s.pointers[:0:count]
	s.pointers = s.pointers[count:]
	return list
}

func (s *store) text(text string) string {
	start := s.texts.Len()
	if start+len(text) > s.texts.Cap() {
		return text
	}
	s.texts.WriteString(text)
	return s.texts.String()[start:]
}
