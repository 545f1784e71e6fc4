package paths_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/swell/swell/internal/paths"
)

func TestALinkThatLeadsNowhereExists(t *testing.T) {
	link, target := filepath.Join(t.TempDir(), "link"), filepath.Join(t.TempDir(), "gone")
	if err := os.Symlink(target, link); err != nil {
		t.Fatal(err)
	}
	if !paths.Exists(link) || paths.Exists(target) {
		t.Errorf("the link exists: %v, and its target: %v", paths.Exists(link), paths.Exists(target))
	}
}

func TestWithin(t *testing.T) {
	for path, want := range map[string]bool{
		"apps/shop": true, "apps/shop/api.yaml": true, "apps/shop/..data": true,
		"apps": false, "apps/shop-2": false, "apps/shop/../blog": false, "/apps/shop": false,
	} {
		if got := paths.Within("apps/shop", path); got != want {
			t.Errorf("%s: got %v", path, got)
		}
	}
}
