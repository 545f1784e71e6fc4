package apiserver_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/swell/swell/e2e/harness"
	"github.com/swell/swell/render"
)

// A block is a part of a Workload that reaches an object as it is written.
type block struct{ file, from, kind, to string }

var blocks = []block{
	{"api", "/spec/container", "Deployment", "/spec/template/spec/containers/0"},
	{"api", "/spec/pod", "Deployment", "/spec/template/spec"},
	{"api", "/spec/deployment", "Deployment", "/spec"},
	{"api", "/spec/network/service", "Service", "/spec"},
	{"api", "/spec/compute/scale/metrics", "HorizontalPodAutoscaler", "/spec/metrics"},
	{"api", "/spec/compute/scale/behavior", "HorizontalPodAutoscaler", "/spec/behavior"},
	{"cronjob", "/spec/cronJob", "CronJob", "/spec"},
	{"cronjob", "/spec/job", "CronJob", "/spec/jobTemplate/spec"},
}

// A false alarm stops a sync that would have worked, and a miss shows only in the cluster.
func TestSwellAndTheServerRefuseTheSameValues(t *testing.T) {
	t.Parallel()
	ns := harness.APIServer(t).Namespace(t)
	for _, b := range blocks {
		t.Run(strings.TrimPrefix(b.from, "/spec/"), func(t *testing.T) {
			t.Parallel()
			b.compareVerdicts(t, ns)
		})
	}
}

func (b block) compareVerdicts(t *testing.T, namespace string) {
	text, err := os.ReadFile("testdata/" + b.file + ".yaml")
	must(t, err)
	workload := harness.Objects(t, string(text))[0]
	valid, err := b.render(t, workload)
	must(t, err)
	must(t, verdictWithPod(t, namespace, valid))

	written, _, _ := unstructured.NestedFieldNoCopy(workload.Object, strings.Split(b.from, "/")[1:]...)
	refused := 0
	for _, change := range spoilings("", written) {
		object, refusal := b.render(t, change.apply(t, workload, b.from))
		switch {
		case strings.HasSuffix(change.Path, "/image") && change.Value == "Two Words":
			// The server stores it, and the kubelet refuses it.
		case change.Path == "/priorityClassName" && change.Value == "other":
			// Only the cluster knows its classes.
		case refusal != nil:
			refused++
			if verdictWithPod(t, namespace, change.apply(t, valid, b.to)) == nil {
				t.Errorf("%s: only Swell refuses it: %v", change, refusal)
			}
		default:
			if err := verdictWithPod(t, namespace, object); err != nil {
				t.Errorf("%s: only the server refuses it: %v", change, err)
			}
		}
	}
	if t.Logf("Swell refused %d changes", refused); refused == 0 {
		t.Error("nothing was compared")
	}
}

// render returns the block's object, or Swell's errors and its warnings about the server.
func (b block) render(t *testing.T, workload *unstructured.Unstructured) (*unstructured.Unstructured, error) {
	text, err := workload.MarshalJSON()
	must(t, err)
	result := render.Render(render.Input{Files: []render.File{{Name: "app.json", Data: text}}}, render.Options{Profile: "plain"})
	for _, f := range result.Findings {
		if f.Severity == "error" || strings.HasPrefix(f.Message, "the API server refuses") {
			return nil, errors.New(f.Message)
		}
	}
	for _, object := range result.Objects {
		if object.Kind == b.kind {
			return harness.Objects(t, string(object.YAML))[0], nil
		}
	}
	return nil, fmt.Errorf("there is no %s", b.kind)
}

// verdictWithPod also asks about a Deployment's pod, which the server holds to more rules than its template.
func verdictWithPod(t *testing.T, namespace string, object *unstructured.Unstructured) error {
	spec, found, _ := unstructured.NestedMap(object.Object, "spec", "template", "spec")
	if err := verdict(t, namespace, object); err != nil || !found {
		return err
	}
	pod := harness.Objects(t, "{apiVersion: v1, kind: Pod, metadata: {name: orders}}")[0]
	pod.Object["spec"] = spec
	return verdict(t, namespace, pod)
}

// A spoiling is one operation of a JSON patch.
type spoiling struct {
	Op    string `json:"op"`
	Path  string `json:"path"`
	Value any    `json:"value"`
}

func (s spoiling) String() string { return fmt.Sprintf("%s %s %#v", s.Op, s.Path, s.Value) }

func (s spoiling) apply(t *testing.T, object *unstructured.Unstructured, under string) *unstructured.Unstructured {
	s.Path = under + s.Path
	operations, err := json.Marshal([]spoiling{s})
	must(t, err)
	patch, err := jsonpatch.DecodePatch(operations)
	must(t, err)
	text, err := object.MarshalJSON()
	must(t, err)
	text, err = patch.Apply(text)
	must(t, err)
	return harness.Objects(t, string(text))[0]
}

// spoilings leaves out each field under path, and replaces each value by odd ones of its type.
func spoilings(path string, value any) (all []spoiling) {
	var odd []any
	switch value := value.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(value)) {
			field := path + "/" + strings.ReplaceAll(key, "/", "~1")
			all = append(append(all, spoiling{Op: "remove", Path: field}), spoilings(field, value[key])...)
		}
	case []any:
		for i, item := range value {
			all = append(all, spoilings(fmt.Sprintf("%s/%d", path, i), item)...)
		}
	case string:
		odd = []any{"", "other", "Two Words", "/root", "../up"}
	case int64:
		odd = []any{-1, 0, 2, 100_000}
	case bool:
		odd = []any{!value}
	}
	for _, other := range odd {
		all = append(all, spoiling{"replace", path, other})
	}
	return all
}
