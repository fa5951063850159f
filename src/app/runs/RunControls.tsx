import { Play } from 'lucide-react';
import { type ReactElement, useEffect } from 'react';
import { describeProblem } from '../../errors/sluice-error';
import type { Flow } from '../../flow/flow';
import { type TableUse, tableUsesOf } from '../../workspace/table-uses';
import { actionOf } from '../databases/words';
import { useFlow } from '../state/flow-store';
import { RunQuestion } from '../services/run/RunQuestion';
import { cancelWork, overrule, type Question, startRun, undoAndRun, useLastRun, useRun } from '../state/run-store';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { ProgressBar } from '../ui/ProgressBar';
import { Status, type Tone } from '../ui/Status';
import { onScreen } from '../ui/on-screen';
import { runInWords, STATUSES } from './run-words';
import styles from './RunControls.module.css';
import { LoadEffects } from './UndoLoad';

export function RunStatusLine(): ReactElement {
  const { progress, refusal } = useRun();
  const { run, stale } = useLastRun();
  let said: { tone?: Tone; text: string; detail?: string } = { text: 'Not run yet' };
  if (progress) said = { text: progress.label };
  else if (refusal)
    said = {
      tone: 'rejected',
      text: `Not run: ${refusal.node ?? 'the flow'} needs attention`,
      detail: onScreen(describeProblem(refusal)),
    };
  else if (stale) said = { tone: 'unknown', text: 'Results are out of date' };
  else if (run) said = { tone: STATUSES[run.status].tone, text: runInWords(run) };
  return (
    <div className={styles.line}>
      <output
        aria-label="Run status"
        aria-busy={progress !== undefined}
        data-session={run?.session ?? ''}
        title={said.detail ?? said.text}
      >
        {said.tone && <Status tone={said.tone} />}
        <span>{said.text}</span>
      </output>
      {progress && (
        <>
          <ProgressBar label="Run" fraction={progress.fraction} />
          <Button variant="link" aria-label="Cancel the run" onClick={cancelWork}>
            Cancel
          </Button>
        </>
      )}
    </div>
  );
}

function runOnShortcut(event: KeyboardEvent): void {
  if (event.key !== 'Enter' || !(event.ctrlKey || event.metaKey) || event.repeat) return;
  const focused = document.activeElement;
  if (focused?.closest('[role=dialog]')) return;
  event.preventDefault();
  event.stopPropagation();
  if (focused instanceof HTMLInputElement || focused instanceof HTMLTextAreaElement) {
    // A field may hand over its text only when it is left, as it would be for a click on Run.
    focused.blur();
    focused.focus();
  }
  void startRun();
}

const QUESTIONS = {
  appendAgain: {
    title: 'Append the same rows again?',
    outcome: 'They would be added a second time.',
    action: 'Append again',
  },
  takeOver: { title: 'Replace that table?', outcome: 'Undo last load would bring it back.', action: 'Replace it' },
};

const writesOf = (flow: Flow): TableUse[] => tableUsesOf(flow).filter(({ load }) => load);

/** A run that loads a database cannot be undone, whatever it replaces. */
function wordsOf({ overrule: kind, node }: Question, writes: readonly TableUse[]): (typeof QUESTIONS)['takeOver'] {
  if (kind !== 'takeOver' || writes.length === 0) return QUESTIONS[kind];
  // Only the doubt about a run that was cut off is at no node.
  if (node === undefined)
    return { title: 'Count that run as loaded?', outcome: 'Look at the tables first.', action: 'It loaded, run again' };
  const { table, load } = writes.find((use) => use.node === node) ?? {};
  const title = load?.mode === 'replace' ? `Replace all the rows of ${table}?` : QUESTIONS.takeOver.title;
  return { title, outcome: 'Sluice cannot undo this.', action: 'Replace and run' };
}

/** A refusal that the user may overrule. */
function OverruleQuestion({ question }: { question: Question }): ReactElement {
  const writes = writesOf(useFlow(({ flow }) => flow));
  const { title, outcome, action } = wordsOf(question, writes);
  // One answer holds for all of the run's tables.
  const others =
    question.overrule === 'takeOver'
      ? writes.filter(({ node, load }) => node !== question.node && load?.mode === 'replace')
      : [];
  const { redo } = question;
  const close = (): void => useRun.setState({ question: undefined });
  return (
    <Dialog
      title={title}
      description={`${question.cause} ${outcome}`}
      onClose={close}
      actions={
        <>
          <Button onClick={close}>Cancel</Button>
          <Button variant={redo ? 'plain' : 'primary'} onClick={() => void overrule(question)}>
            {action}
          </Button>
          {redo && (
            <Button variant="primary" onClick={() => void undoAndRun(redo.session)}>
              Undo the load and run
            </Button>
          )}
        </>
      }
    >
      {others.map((use) => (
        <p key={use.node}>It also {actionOf(use)}.</p>
      ))}
      {redo && <p>To have them once, with your changes, undo the load of run {redo.session} first:</p>}
      {redo && <LoadEffects load={redo} />}
    </Dialog>
  );
}

export function RunButton(): ReactElement {
  const isRunning = useRun((state) => state.progress !== undefined);
  const question = useRun((state) => state.question);
  const title = useFlow(({ flow }) =>
    ['Run the flow (Ctrl+Enter)', ...writesOf(flow).map((use) => `It ${actionOf(use)}.`)].join('\n'),
  );
  useEffect(() => {
    // It is caught on the way down, since the code editor has a use of its own for these keys.
    window.addEventListener('keydown', runOnShortcut, true);
    return () => window.removeEventListener('keydown', runOnShortcut, true);
  }, []);
  return (
    <>
      <Button
        variant="primary"
        icon={Play}
        className={styles.run}
        title={title}
        aria-keyshortcuts="Control+Enter Meta+Enter"
        aria-disabled={isRunning}
        onClick={() => void startRun()}
      >
        {isRunning ? 'Running' : 'Run'}
      </Button>
      {question && <OverruleQuestion question={question} />}
      <RunQuestion />
    </>
  );
}
