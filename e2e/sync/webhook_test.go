package sync_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/swell/swell/e2e/harness"
)

func behindWebhook(t *testing.T, argo *harness.ArgoCD, admit func(context.Context) error) *harness.Application {
	t.Helper()
	ns := argo.Namespace(t)
	argo.AddWebhook(t, harness.Webhook{Name: "services.example.com", Namespace: ns, Resource: "services", Timeout: 30 * time.Second, Admit: admit})
	return automated(t, argo, ns, harness.Files{"apps/shop/app.yaml": needEachOther})
}

func TestSlowWebhookOnlyDelaysTheSync(t *testing.T) {
	t.Parallel()
	const delay = 8 * time.Second
	harness.OnBothArgos(t, func(t *testing.T, argo *harness.ArgoCD) {
		status := behindWebhook(t, argo, harness.Slow(delay)).AwaitHealthy().Status
		check(t, "sync", harness.Equal(status.OperationState.Phase, "Succeeded"))
		// The latest sync may be a self-heal, which Argo CD starts when its cache lags.
		if len(status.History) == 0 {
			t.Fatal("no full sync is on record")
		}
		if took := status.History[0].DeployedAt.Sub(status.History[0].DeployStartedAt); took < delay {
			t.Errorf("the sync took %s, so it never met the webhook", took)
		}
	})
}

func TestWebhookThatIsDownAtFirstOnlyDelaysTheSync(t *testing.T) {
	t.Parallel()
	harness.OnBothArgos(t, func(t *testing.T, argo *harness.ArgoCD) {
		var up atomic.Bool
		app := behindWebhook(t, argo, func(context.Context) error {
			if !up.Load() {
				return harness.ErrWebhookDown
			}
			return nil
		})
		app.Await("the sync names the webhook and will retry", func(s harness.State) error {
			return harness.Contains(s.Status.OperationState.Message, `failed calling webhook "services.example.com"`, "Retrying")
		})
		up.Store(true)
		check(t, "sync", harness.Equal(app.AwaitHealthy().Status.OperationState.Phase, "Succeeded"))
	})
}
