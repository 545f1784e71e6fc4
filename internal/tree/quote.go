package tree

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// appendString writes text on one line, quoted unless YAML 1.1 and 1.2 both
// read it back as the same string.
func appendString(out []byte, text string) []byte {
	if fitsPlain(text) {
		return append(out, text...)
	}
	return appendQuoted(out, text)
}

func appendQuoted(out []byte, text string) []byte {
	// YAML knows every escape that Go writes for valid UTF-8.
	return strconv.AppendQuote(out, strings.ToValidUTF8(text, "\ufffd"))
}

func fitsPlain(text string) bool {
	if text == "" || !startsPlain(text) || isKeyword(text) {
		return false
	}
	for i := range len(text) {
		switch c := text[i]; {
		case c > ':' && c < 0x7f, c > '#' && c < ':':
		case c < ' ' || c >= 0x7f:
			return false
		case c == ':' && (i+1 == len(text) || text[i+1] == ' '):
			return false
		case c == ' ' && (i+1 == len(text) || text[i+1] == '#'):
			return false
		}
	}
	return true
}

func startsPlain(text string) bool {
	switch c := text[0]; {
	case c >= 'a' && c <= 'z', c >= 'A' && c <= 'Z', c == '/', c == '$', c == '_':
		return true
	case c >= '0' && c <= '9', c == '-', c == '.':
		return !looksNumeric(text) && !strings.HasPrefix(text, "- ") && !strings.HasPrefix(text, "---") && !strings.HasPrefix(text, "...")
	}
	return false
}

func isKeyword(text string) bool {
	if len(text) > len("false") {
		return false
	}
	switch strings.ToLower(text) {
	case "y", "n", "no", "on", "yes", "off", "true", "null", ".inf", ".nan", "false", "-.inf":
		return true
	}
	return false
}

// fitsBlock reports whether text has several lines that a literal block keeps
// exactly, even in an editor that trims trailing spaces.
func fitsBlock(text string) bool {
	if strings.IndexByte(text, '\n') < 0 || strings.ContainsAny(text[:1], " \t\n") || !utf8.ValidString(text) {
		return false
	}
	ended := strings.TrimSuffix(text, "\n") + "\n"
	if strings.HasSuffix(ended, "\n\n") || strings.Contains(ended, " \n") || strings.Contains(ended, "\t\n") {
		return false
	}
	return !strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && r != '\t' && !unicode.IsPrint(r) })
}

func appendBlock(out []byte, text string, indent int) []byte {
	text, endsLine := strings.CutSuffix(text, "\n")
	if out = append(out, '|'); !endsLine {
		out = append(out, '-')
	}
	for line := range strings.SplitSeq(text, "\n") {
		if out = append(out, '\n'); line != "" {
			out = append(appendIndent(out, indent), line...)
		}
	}
	return append(out, '\n')
}
