package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/swell/swell/internal/testenv"
)

// A home folder is often a link, as are /tmp and /var on macOS.
func TestAnAppIsKnownThroughALink(t *testing.T) {
	repo := string(inGoldenProject(t))
	for target, rest := range map[string]string{".": "apps/api", "apps": "api", "apps/api": "."} {
		app := filepath.Join(testenv.Link(t, filepath.Join(repo, target)), rest)
		expectRun(t, "golden check "+app, 0, "", "apps: 1, objects: 1")
		expectRun(t, "diff golden/apps/api "+app, 0, "No object changes.", "")
	}
	expectRun(t, "golden check "+testenv.Link(t, t.TempDir()), 2, "", "is no app of swell.yaml")
}

func TestAnAppThatIsALinkKeepsItsName(t *testing.T) {
	repo := inGoldenProject(t)
	repo.Write(t, map[string]string{"shared/app.yaml": reviewedWorkload("blog", "")})
	if err := os.Symlink("../shared", "apps/blog"); err != nil {
		t.Fatal(err)
	}
	expectRun(t, "golden update "+filepath.Join(testenv.Link(t, string(repo)), "apps/blog"), 0, "added   golden/apps/blog/", "")
}

func TestTheProjectIsFoundFromALinkThatIsShorterThanTheWayUp(t *testing.T) {
	repo, deep := inGoldenProject(t), strings.Repeat("below/", 30)
	repo.Write(t, map[string]string{deep + "README": "a"})
	t.Chdir(testenv.Link(t, filepath.Join(string(repo), deep)))
	expectRun(t, "golden check", 0, "", "apps: 2, objects: 2")
}
