package harness

import (
	"fmt"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// State is what scenarios read of an Application. Argo CD's own types would
// tie this module to one version of it, and to its replace directives.
type State struct {
	Metadata metav1.ObjectMeta
	Spec     struct {
		SyncPolicy struct{ SyncOptions []string }
	}
	// Operation is set while a sync is asked for or running.
	Operation *struct{}
	Status    struct {
		Sync           struct{ Status, Revision string }
		Health         struct{ Status string }
		Conditions     []struct{ Type, Message string }
		OperationState Operation
		Resources      []struct {
			Kind, Namespace, Name, Status string
			Health                        struct{ Status, Message string }
		}
		// History has the full syncs that succeeded, oldest first.
		History []struct{ DeployStartedAt, DeployedAt time.Time }
	}
}

// Operation is the latest sync.
type Operation struct {
	Phase, Message string
	StartedAt      time.Time
	SyncResult     struct {
		Revision string
		// Resources are in the order in which they were applied.
		Resources []struct{ Kind, Namespace, Name, Status, HookPhase, Message string }
	}
}

// String has all that a user would see in the sync result.
func (o Operation) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s\n", o.Phase, o.Message)
	for _, r := range o.SyncResult.Resources {
		fmt.Fprintf(&text, "  %s/%s %s %s: %s\n", r.Kind, r.Name, r.Status, r.HookPhase, r.Message)
	}
	return text.String()
}

// String has all that a user would see on the Application.
func (s State) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, %s, finalizers %v\n", s.Status.Sync.Status, s.Status.Health.Status, s.Metadata.Finalizers)
	for _, c := range s.Status.Conditions {
		fmt.Fprintf(&text, "  %s: %s\n", c.Type, c.Message)
	}
	for _, r := range s.Status.Resources {
		fmt.Fprintf(&text, "  %s/%s %s %s %s\n", r.Kind, r.Name, r.Status, r.Health.Status, r.Health.Message)
	}
	return text.String() + "last sync " + s.Status.OperationState.String()
}
