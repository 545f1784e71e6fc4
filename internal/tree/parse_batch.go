package tree

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"go.yaml.in/yaml/v3"
)

// batchBytes is enough text to pay for a decoder, whose making costs a quarter
// of parsing a Workload, and little enough to keep every core busy.
const batchBytes = 16 << 10

// batches cuts docs into runs that can share a decoder.
func batches(docs []*document) (runs [][]*document) {
	start, room := 0, 0
	for i, doc := range docs {
		size := len(doc.text)
		if looksLikeJSON(doc.text) {
			size = batchBytes // it has a reader of its own, and so fills a run
		}
		if size > room {
			start, room, runs = i, batchBytes, append(runs, nil)
		}
		runs[len(runs)-1], room = docs[start:i+1], room-size
	}
	return runs
}

// parseBatch gives what parseDocument gives for each document.
func parseBatch(docs []*document) []parsed {
	if len(docs) > 1 {
		if results, ok := parseTogether(docs); ok {
			return results
		}
	}
	results := make([]parsed, len(docs))
	for i, doc := range docs {
		results[i] = parseDocument(doc)
	}
	return results
}

// parseTogether gives up at any mistake, such as an alias of another document's anchor.
func parseTogether(docs []*document) ([]parsed, bool) {
	text, startLines := join(docs)
	if slices.ContainsFunc(reachBeyond, func(mark string) bool { return bytes.Contains(text, []byte(mark)) }) {
		return nil, false
	}
	decoder, results := yaml.NewDecoder(bytes.NewReader(text)), make([]parsed, len(docs))
	var raw yaml.Node
	for i, doc := range docs {
		if decoder.Decode(&raw) != nil {
			return nil, false
		}
		if results[i] = convert(doc, raw.Content[0], startLines[i]); results[i].problem != nil {
			return nil, false
		}
	}
	return results, errors.Is(decoder.Decode(&raw), io.EOF)
}

// reachBeyond holds what the library reads in another way beside a second
// document: a directive, the unusual line breaks and a byte order mark.
var reachBeyond = []string{"\n%", "\u0085", "\u2028", "\u2029", byteOrderMark}

// join gives a marker to each document that has none, and returns the line at which each then starts.
func join(docs []*document) (text []byte, startLines []int) {
	size, line := 0, 1
	for _, doc := range docs {
		size += len("---\n") + len(doc.text)
	}
	text = make([]byte, 0, size)
	for _, doc := range docs {
		if _, hasMarker := afterMarker(doc.text, "---"); !hasMarker {
			text, line = append(text, "---\n"...), line+1
		}
		text, startLines = append(text, doc.text...), append(startLines, line)
		line += bytes.Count(doc.text, []byte("\n"))
	}
	return text, startLines
}
