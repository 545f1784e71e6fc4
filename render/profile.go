package render

import (
	"fmt"

	"github.com/swell/swell/internal/finding"
	"github.com/swell/swell/internal/paths"
	"github.com/swell/swell/internal/source"
	"github.com/swell/swell/internal/tree"
	"github.com/swell/swell/internal/workload"
)

// profile returns the conventions in force: those of the options, else of the
// input, else of a Profile among the app's documents, else the standard ones.
// The second result is false if a Profile was named and could not be read.
func (p *pipeline) profile(inApp []*tree.Node) (*workload.Conventions, bool) {
	switch name := p.Options.Profile; {
	case workload.IsBase(name):
		p.profileName = name
		return workload.BuiltIn(workload.Base(name)), true
	case name != "":
		inApp = p.profilesAt(name)
	case p.Input.Profile != nil:
		inApp = p.profilesIn(p.Input.Profile.Name, *p.Input.Profile)
	}
	if len(inApp) == 0 {
		p.profileName = string(workload.BaseStandard)
		return workload.BuiltIn(workload.BaseStandard), p.Options.Profile == "" && p.Input.Profile == nil
	}
	var report tree.Report
	conventions := workload.ReadProfile(inApp[0], &report)
	p.profileName, p.levels = inApp[0].Position().File, conventions.Rules
	for _, f := range report.Findings {
		if f, stays := conventions.Level(f); stays {
			p.findings = append(p.findings, f)
		}
	}
	p.refuseOthers(inApp)
	return conventions, true
}

// refuseOthers allows copies: overlays and Lists can bring one Profile in twice.
func (p *pipeline) refuseOthers(profiles []*tree.Node) {
	var report tree.Report
	for _, other := range profiles[1:] {
		if !tree.Equal(other.Get("spec"), profiles[0].Get("spec")) {
			report.Add(other.Get("kind"), finding.Input, fmt.Sprintf("there is a second Profile; the first is at %s", profiles[0].Get("kind").Position()),
				"keep one, or choose with --profile")
		}
	}
	p.findings = append(p.findings, report.Findings...)
}

func (p *pipeline) profilesAt(path string) []*tree.Node {
	if path != source.Stdin && !paths.Exists(path) {
		p.findings = append(p.findings, finding.New(Position{File: path}, finding.Input, "there is no such Profile",
			finding.DidYouMean(path, workload.Base("").Values(), "name a file, or one of standard, plain and hardened")))
		return nil
	}
	app := source.Read([]string{path}, source.Options{Stdin: p.Stdin, Root: p.Root})
	if p.findings = append(p.findings, app.Findings...); finding.HasErrors(app.Findings) {
		return nil
	}
	return p.profilesIn(path, app.Files...)
}

func (p *pipeline) profilesIn(name string, files ...File) []*tree.Node {
	before := len(p.findings)
	profiles := p.parse(files...).Profiles
	if len(profiles) == 0 && !finding.HasErrors(p.findings[before:]) {
		p.findings = append(p.findings, finding.New(Position{File: name}, finding.Input, "the file holds no Profile",
			"give it `apiVersion: "+workload.APIVersion+"` and `kind: Profile`"))
	}
	return profiles
}
