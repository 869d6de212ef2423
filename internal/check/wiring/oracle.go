package wiring

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"gdgate/internal/check"
	"gdgate/internal/executor"
	"gdgate/internal/plan"
	"gdgate/internal/sys/files"
	"gdgate/internal/sys/text"
)

var (
	//go:embed oracle4.gd
	oracle4 []byte
	//go:embed oracle3.gd
	oracle3 []byte
)

// topic is a kind of question. Those that make objects come last, so that a crash spares the others.
type topic int

const (
	hasFile    topic = iota // uid
	translates              // context, key
	stores                  // class, property: would a stored value be taken?
	rootOf                  // the path of a model or a binary scene: the name of its root
	nodesOf                 // the same: a row for each node, animation and id
)

type question struct {
	topic       topic
	about, name string
}

// oracle is the engine. Until it has been consulted, it only notes the questions.
type oracle struct {
	asked     []question
	answers   map[question][]string
	consulted bool
}

func newOracle() *oracle { return &oracle{answers: map[question][]string{}} }

// ask returns no rows if the answer is not known.
func (o *oracle) ask(about topic, class, name string) []string {
	q := question{about, class, name}
	rows, noted := o.answers[q]
	if !noted && !o.consulted && !strings.ContainsAny(class+name, "\t\r\n") {
		o.asked, o.answers[q] = append(o.asked, q), nil
	}
	return rows
}

// Rows has the engine's answer about a model, once it has been consulted.
func (o *oracle) Rows(file string) []string { return o.answers[question{nodesOf, "", "res://" + file}] }

// Want notes the question about a model.
func (o *oracle) Want(file string) { o.ask(nodesOf, "", "res://"+file) }

// denies is true only if the engine has said no.
func (o *oracle) denies(about topic, class, name string) bool {
	return slices.Equal(o.ask(about, class, name), []string{"no"})
}

const answerMark = "@gdgate-wiring "

// consult starts no engine if it has had the same questions before, and nothing that it read for them has changed.
func (o *oracle) consult(ctx context.Context, in check.Input, logPath string) (err error) {
	planted := question{stores, "Node", "gdgate_planted_property"}
	o.ask(planted.topic, planted.about, planted.name)
	slices.SortFunc(o.asked, func(a, b question) int {
		return cmp.Or(cmp.Compare(a.topic, b.topic), cmp.Compare(a.about, b.about), cmp.Compare(a.name, b.name))
	})
	work := executor.Work{Name: executor.Checks + logName, Settings: o.list()}
	for _, q := range o.asked {
		if q.topic == rootOf || q.topic == nodesOf {
			work.Starts = append(work.Starts, q.name)
		}
	}
	answers, _ := executor.Reuse(in.Executor, work, func(r executor.Executor) (answers [][]string, keep bool) {
		in.Executor = r
		answers, err = o.put(ctx, in, logPath)
		return answers, err == nil
	})
	for i, rows := range answers {
		o.answers[o.asked[i]] = rows
	}
	if err == nil && !o.denies(planted.topic, planted.about, planted.name) {
		return errors.New("the engine took a value for a property that no node has")
	}
	return err
}

// put has one engine process answer all the questions, or as many as it gets to.
func (o *oracle) put(ctx context.Context, in check.Input, logPath string) (answers [][]string, err error) {
	userPath, err := in.Executor.NewUserDir()
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(userPath)
	job, err := o.job(in.Executor.Engine.Major, userPath)
	if err != nil {
		return nil, err
	}
	spec, _, err := in.Executor.Prepare(job, "")
	if err != nil {
		return nil, err
	}
	log := files.CreateLog(logPath)
	defer log.Close()
	var rows []string
	lines := text.NewLines(func(line string, _ bool) {
		if _, row, marked := strings.Cut(line, answerMark); row == "." && len(answers) < len(o.asked) {
			answers, rows = append(answers, rows), nil
		} else if marked {
			rows = append(rows, row)
		}
	})
	spec.Stdout, spec.Stderr = log.Stream(nil), io.MultiWriter(lines, log.Stream(nil))
	in.Executor.Pool.Do(ctx, func() {
		ctx, cancel := context.WithTimeout(ctx, max(in.Executor.Timeout, check.PlantLimit))
		defer cancel()
		_, err = in.Executor.Supervisor.Run(ctx, spec) // the script ends its own process, so only the answers count
	})
	if lines.Flush(); err == nil && len(answers) < len(o.asked) {
		q := o.asked[len(answers)]
		return answers, fmt.Errorf("the engine stopped when it was asked about %s", strings.TrimSpace(q.about+" "+q.name))
	}
	return answers, err
}

func (o *oracle) list() string {
	var list strings.Builder
	for _, q := range o.asked {
		fmt.Fprintf(&list, "%d\t%s\t%s\n", q.topic, q.about, q.name)
	}
	return list.String()
}

func (o *oracle) job(major int, userPath string) (executor.Job, error) {
	source, script, questions := oracle4, filepath.Join(userPath, "oracle.gd"), filepath.Join(userPath, "questions.txt")
	if major == 3 {
		source = oracle3
	}
	job := executor.Job{Suite: plan.Suite{Path: script, Env: map[string]string{"GDGATE_QUESTIONS": questions}}, UserPath: userPath}
	return job, errors.Join(os.WriteFile(script, source, 0o644), os.WriteFile(questions, []byte(o.list()), 0o644))
}
