package controls

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"sync"

	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

// lastScene is the scene that the autoloads needed in the last run. With it, a run can skip the type-check that has no scene.
type lastScene struct {
	scene
	// Settings identifies gdgate's own files, which can excuse the errors that call for a scene.
	Settings tree.Sum
}

func lastScenePath(r executor.Executor) string { return filepath.Join(r.Out, "scene.json") }

func settingsOf(p *plan.Resolved) tree.Sum { return tree.SumOf(fmt.Sprint(p.OwnFiles)) }

// rememberScene may fail, which costs only time.
func rememberScene(r executor.Executor, p *plan.Resolved, needed scene) {
	if !needed.isGiven() {
		_ = os.Remove(lastScenePath(r))
		return
	}
	data, _ := json.Marshal(lastScene{needed, settingsOf(p)})
	_ = files.Write(lastScenePath(r), data)
}

// proveWithLastScene starts on the last run's scene at once, and meanwhile finds out which scene is needed now.
// Its result holds only if some scene is, and all controls ended as planted with that one.
func proveWithLastScene(ctx context.Context, r executor.Executor, p *plan.Resolved, scope plan.Scope) (_ Proof, _ report.Proving, holds bool) {
	var last lastScene
	data, _ := os.ReadFile(lastScenePath(r))
	if p.Project == nil || json.Unmarshal(data, &last) != nil || last.Settings != settingsOf(p) {
		return Proof{}, report.Proving{}, false
	}
	var needed scene
	var asking sync.WaitGroup
	asking.Go(func() { needed = askOrReuseScene(ctx, r, p) })
	proof, proving, err := prove(ctx, last.givenTo(r), p, scope)
	asking.Wait()
	if needed.isGiven() && !reflect.DeepEqual(needed, last.scene) {
		rememberScene(r, p, needed)
		proof, proving, err = prove(ctx, needed.givenTo(r), p, scope)
	}
	return proof, proving, err == nil && needed.isGiven() && report.AllAsPlanted(proving.Controls)
}

func askOrReuseScene(ctx context.Context, r executor.Executor, p *plan.Resolved) scene {
	work := executor.Work{Name: executor.Controls + "scene", Anything: true}
	needed, _ := executor.Reuse(r, work, func(r executor.Executor) (scene, bool) {
		bare := startWithNoScene(ctx, r)
		if !slices.ContainsFunc(bare, mayBeForScene) {
			return scene{}, false
		}
		needed := sceneForAutoloads(ctx, r, p.Project, bare)
		return needed, needed.isGiven() && ctx.Err() == nil
	})
	return needed
}
