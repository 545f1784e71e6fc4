package tree

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// pieces are texts by which a document might change its neighbours.
var pieces = []string{
	"---\n", "---\n", "--- ", "...\n", "... ", "a: 1\n", "b:\n  c: [1, 2]\n", "- x\n", "d: &one 1\n", "e: *one\n", "<<: *one\n",
	"f: |+\n  text\n\n", "g: >\n", "|\n", "h: \"open\n", "'\n", "[\n", "]\n", "{\"i\": 1}\n", "# comment\n", "  # comment\n", "\n", "\t", "  ",
	"%YAML 1.1\n", "%TAG !e! tag:yaml.org,2002:\n", "j: !e!str 1\n", "\u0085", "\u2028", "\u2029", "\ufeff", "null\n", "plain\n", "? k\n", ": l\n",
}

func TestDocumentsGiveTheSameTogetherAsAlone(t *testing.T) {
	random, together := rand.New(rand.NewPCG(1, 2)), 0
	for range 30_000 {
		var texts [2]strings.Builder
		for range 2 + random.IntN(7) {
			texts[random.IntN(2)].WriteString(pieces[random.IntN(len(pieces))])
		}
		together += sameTogetherAsAlone(t, texts[0].String(), texts[1].String())
	}
	if together < 500 {
		t.Errorf("only %d batches shared a decoder", together)
	}
}

func TestABatchEndsAtJSONAndAtItsSize(t *testing.T) {
	small, half := "a: 1\n", "a: "+strings.Repeat("x", batchBytes/2)+"\n"
	texts := []string{small, small, `{"a": 1}`, `{"a": 2}`, small, half, half, small, half + half, small}
	docs, _ := splitAll([]File{{Data: []byte(strings.Join(texts, "\n---\n"))}})
	var lengths []int
	for _, batch := range batches(docs) {
		lengths = append(lengths, len(batch))
	}
	if want := []int{2, 1, 1, 2, 2, 1, 1}; !slices.Equal(lengths, want) {
		t.Errorf("the batches have %v documents, want %v", lengths, want)
	}
}

func FuzzBatches(f *testing.F) {
	f.Add(strings.Join(pieces[:9], ""), "a: 1\n---\nb: |\n  text\n")
	f.Fuzz(func(t *testing.T, first, second string) { sameTogetherAsAlone(t, first, second) })
}

// sameTogetherAsAlone returns how many batches of the two files shared a decoder.
func sameTogetherAsAlone(t *testing.T, first, second string) (together int) {
	t.Helper()
	docs, _ := splitAll([]File{{Data: []byte(first)}, {Data: []byte(second)}})
	for _, batch := range batches(docs) {
		for i, got := range parseBatch(batch) {
			if got, want := dump(got), dump(parseDocument(batch[i])); got != want {
				t.Fatalf("in the files %q and %q, the document %q gives\n%s\nand alone\n%s", first, second, batch[i].text, got, want)
			}
		}
		if _, ok := parseTogether(batch); ok && len(batch) > 1 {
			together++
		}
	}
	return together
}

func dump(p parsed) string {
	text := fmt.Sprintln(p.aliased, p.problem, p.failure)
	for _, root := range p.roots {
		root.Find(func(n *Node) bool {
			text += fmt.Sprintf("%d:%d %q %d %q %v %d %d\n", n.line, n.column, n.Key, n.Kind, n.Text, n.unquoted, n.repeats, len(n.Children))
			return false
		})
	}
	return text
}
