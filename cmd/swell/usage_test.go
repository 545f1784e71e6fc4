package main

import (
	"strings"
	"testing"

	"github.com/swell/swell/internal/testenv"
	"github.com/swell/swell/internal/testenv/clitest"
)

func program() clitest.Program {
	return clitest.Program{Root: rootCommand(), Run: func(_ *testing.T, args ...string) (int, string, string) {
		var stdout, stderr strings.Builder
		code := run(args, strings.NewReader(""), &stdout, &stderr)
		return code, stdout.String(), stderr.String()
	}}
}

func TestHelpAndWrongFlags(t *testing.T) { program().Check(t) }

func TestACommandIsListedUnderItsName(t *testing.T) {
	for name, command := range commands {
		if got := command().Name(); got != name {
			t.Errorf("the command %s is listed as %s", got, name)
		}
	}
}

func TestAWrongPathGetsOneLine(t *testing.T) {
	t.Chdir(testenv.Files(t, map[string]string{
		"swell.yaml":      "apiVersion: swell.gitops/v1\nkind: Project\nspec: {apps: [{path: shop}]}\n",
		"shop/empty.yaml": "",
	}))
	for _, command := range []string{
		"render", "render shop --profile", "check", "check shop --profile", "diff shop", "diff shop shop --profile",
		"golden check", "golden update", "import",
	} {
		for _, path := range []string{"nowhere", "swell.yaml/nowhere"} {
			program().WantUsageError(t, "nowhere", append(strings.Fields(command), path)...)
		}
	}
}

func TestGeneratedRecordOfFlags(t *testing.T) { testenv.Released(t, "swell", program().Names()) }
