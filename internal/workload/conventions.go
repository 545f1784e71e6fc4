package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/swell/swell/internal/finding"
	"github.com/swell/swell/internal/tree"
)

// Conventions is a Profile, checked and merged over its base.
type Conventions struct {
	ProfileSpec
	// Written is the Profile's own spec, or nil for a built-in one.
	Written *tree.Node

	defaults map[string]*tree.Node // by the type of Workload
	provided map[provision]bool
}

// provision is what an entry of `provided` answers. The namespace is "" for a user that names none.
type provision struct{ kind, namespace, name string }

// anyNamespace stands in an entry without a namespace. No entry can spell it.
const anyNamespace = "/"

// typeOther stands for every type that Swell does not know.
const typeOther = "other"

// BuiltIn returns the conventions of a base.
func BuiltIn(base Base) *Conventions {
	return newConventions(tree.NewMap("spec", tree.NewString("base", string(base))), nil)
}

// ReadProfile checks a Profile document and merges it over its base.
func ReadProfile(document *tree.Node, report *tree.Report) *Conventions {
	written := tree.Conform[Profile](document, report).Get("spec")
	c := newConventions(written, report)
	c.Written = written
	c.validate(report)
	return c
}

func newConventions(written *tree.Node, report *tree.Report) *Conventions {
	name := cmp.Or(Base(written.Str("base")), BaseStandard)
	base := baseSpec(name)
	settings := tree.Merge[ProfileSpec](base, written.Without("defaults", "types").OrNil(), report)
	c := &Conventions{ProfileSpec: tree.Fill[ProfileSpec](settings), defaults: map[string]*tree.Node{}}
	c.Base, c.provided = name, provisionsOf(c.Provided)
	for _, kind := range []string{TypeAPI, TypeWorker, TypeCronJob, typeOther} {
		spec := layer(base.Get("defaults"), base.Get("types", strings.Replace(kind, typeOther, TypeWorker, 1)), nil)
		spec = layer(spec, written.Get("defaults"), report)
		c.defaults[kind] = layer(spec, written.Get("types", kind), report)
	}
	return c
}

func (c *Conventions) validate(report *tree.Report) {
	for _, defaults := range append([]*tree.Node{c.Written.Get("defaults")}, c.Written.Entries("types")...) {
		if name := defaults.Get("name"); name.IsSet() {
			report.Add(name, finding.InvalidValue, "a Profile cannot give every Workload the same name", "remove it")
		}
	}
	routes := c.Written.Get("routes")
	if c.Routes.Gateway != nil && c.Routes.IngressClass != "" {
		report.Add(routes, finding.InvalidValue, "routes has both a gateway and an ingressClass", "keep one of them")
	}
	require(report, routes.Get("gateway"), "name")
	for _, key := range []string{"apiVersion", "store"} {
		if none := c.Written.Get("secrets", key); none.Is(tree.None) {
			report.Add(none, finding.Required, "an ExternalSecret cannot do without "+key, "give a value, or remove the line")
		}
	}
	c.validateRules(report)
	for _, item := range c.Written.Items("provided") {
		if parts := strings.Split(item.Text, "/"); len(parts) < 2 || len(parts) > 3 || slices.Contains(parts, "") {
			report.Add(item, finding.InvalidValue, fmt.Sprintf("%q names no object", item.Text), "write Kind/namespace/name or Kind/name")
		}
	}
	for _, item := range c.Written.Items("requires") {
		require(report, item, "env")
		requireAny(report, item, "container", "annotation")
	}
}

func (c *Conventions) validateRules(report *tree.Report) {
	for _, entry := range c.Written.Entries("waves") {
		oneOf(report, entry, entry.Key, "a kind with a wave of its own", WaveKind("").Values())
	}
	for _, entry := range c.Written.Entries("rules") {
		oneOf(report, entry, entry.Key, "a rule", finding.Rule("").Values())
		if finding.Rule(entry.Key).Fixed() && entry.Text != string(finding.Error) {
			report.Add(entry, finding.InvalidValue, fmt.Sprintf("the rule %q is always an error", entry.Key),
				"remove it: Argo CD would prune whatever Swell could not read")
		}
	}
}

// Level applies the Profile's rule levels to a finding, and reports whether it is still one.
func (c *Conventions) Level(f finding.Finding) (finding.Finding, bool) {
	level, set := c.Rules[f.Rule]
	// An error rule warns where it is not certain. Naming its usual level changes nothing about that.
	if set && !f.Rule.Fixed() && level != f.Rule.Level() {
		f.Severity = level
	}
	return f, f.Severity != finding.Off
}

// Provides reports whether the Profile says that the object exists outside the app.
func (c *Conventions) Provides(kind, namespace, name string) bool {
	return c.provided[provision{kind, namespace, name}] || c.provided[provision{kind, anyNamespace, name}]
}

func provisionsOf(entries []string) map[provision]bool {
	provided := map[provision]bool{}
	for _, entry := range entries {
		switch parts := strings.Split(entry, "/"); len(parts) {
		case 2:
			provided[provision{parts[0], anyNamespace, parts[1]}] = true
		case 3:
			provided[provision{parts[0], parts[1], parts[2]}], provided[provision{parts[0], "", parts[2]}] = true, true
		}
	}
	return provided
}
