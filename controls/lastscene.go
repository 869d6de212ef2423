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

	"gdgate/gates"
	"gdgate/internal/executor"
	"gdgate/internal/godot/errorlog"
	"gdgate/internal/plan"
	"gdgate/internal/report"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/tree"
)

// lastScene is the scene that the autoloads needed in the last run. With it, a run can skip the type-check that has no scene.
type lastScene struct {
	scene
	// Failing has the lines that failed with no scene.
	Failing []errorlog.Frame
	// Settings identifies gdgate's own files, which can excuse the errors that call for a scene.
	Settings tree.Sum
}

func lastScenePath(r executor.Executor) string { return filepath.Join(r.Out, "scene.json") }

func settingsOf(p *plan.Resolved) tree.Sum { return tree.SumOf(fmt.Sprint(p.OwnFiles)) }

// rememberScene may fail, which costs only time.
func rememberScene(r executor.Executor, p *plan.Resolved, needed scene, bare []gates.Finding) {
	if !needed.isGiven() {
		_ = os.Remove(lastScenePath(r))
		return
	}
	data, _ := json.Marshal(lastScene{needed, linesOf(bare), settingsOf(p)})
	_ = files.Write(lastScenePath(r), data)
}

// proveWithLastScene starts on the last run's scene at once, and meanwhile finds out which scene is needed now.
// Its result holds only if some scene is, and all controls ended as planted with that one.
func proveWithLastScene(
	ctx context.Context, r executor.Executor, p *plan.Resolved, scope plan.Scope,
) (_ Proof, _ report.Proving, holds bool) {
	var last lastScene
	data, _ := os.ReadFile(lastScenePath(r))
	if p.Project == nil || json.Unmarshal(data, &last) != nil || last.Settings != settingsOf(p) {
		return Proof{}, report.Proving{}, false
	}
	var proof Proof
	var proving report.Proving
	var err error
	var trying sync.WaitGroup
	trying.Go(func() { proof, proving, err = prove(ctx, last.givenTo(r), p, scope) })
	defer trying.Wait()
	bare, _ := start(ctx, r, "start")
	if !slices.ContainsFunc(bare, mayBeForScene) {
		return Proof{}, report.Proving{}, false
	}
	needed := sceneForAutoloads(ctx, r, p.Project, bare, func() (scene, bool) {
		// A type-check that has started the main scene with no such error has shown that this still helps.
		trying.Wait()
		asBefore := last.Main == mainSceneOf(p.Project) && slices.Equal(linesOf(bare), last.Failing)
		if asBefore && !mayMissAScene(proving) && report.AllAsPlanted(proving.Controls) {
			return last.scene, true
		}
		return withMainScene(ctx, r, p.Project, bare)
	})
	trying.Wait()
	rememberScene(r, p, needed, bare)
	if needed.isGiven() && !reflect.DeepEqual(needed, last.scene) {
		proof, proving, err = prove(ctx, needed.givenTo(r), p, scope)
	}
	return proof, proving, err == nil && needed.isGiven() && report.AllAsPlanted(proving.Controls)
}
