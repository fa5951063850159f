import { type FormEvent, type ReactElement, useEffect, useRef, useState } from 'react';
import { type Answers, unanswered } from '../../catalogue/blanks';
import { type Entry, firstAnswers } from '../../catalogue/entry';
import { counted, formatCount, listed } from '../../errors/wording';
import { tableCheck } from '../../nodes/table-check';
import { Note } from '../inspector/fields/Frame';
import { ProblemText } from '../inspector/ProblemNote';
import { RuleWords } from '../inspector/Words';
import { useAnalysis } from '../state/analysis-store';
import { Status } from '../ui/Status';
import { addRule, slotForRule, type TriedRule, trialOf } from './adding';
import { BlankField } from './BlankField';
import styles from './Catalogue.module.css';
import { Example } from './Example';
import { closeCatalogue } from './store';

const NO_COLUMNS: string[] = [];

const TYPING_PAUSE = 150;

/** A trial cannot be cancelled, so it waits for the typing to pause. */
function useTrial(
  entry: Entry,
  answers: Answers,
  after: string | undefined,
): { trial?: TriedRule; isWaiting: boolean } {
  const [done, setDone] = useState<{ answers?: Answers; trial?: TriedRule }>({});
  useEffect(() => {
    let isWanted = true;
    const start = (): void =>
      void trialOf(entry, answers, after).then((trial) => isWanted && setDone({ answers, trial }));
    const timer = setTimeout(start, TYPING_PAUSE);
    return () => {
      isWanted = false;
      clearTimeout(timer);
    };
  }, [entry, answers, after]);
  return { trial: done.trial, isWaiting: done.answers !== answers };
}

function Outcome({ rule, effect, problem }: TriedRule): ReactElement {
  if (problem) return <ProblemText {...problem} />;
  if (!rule || !effect) return <Note>Add a source, and the rows that it would reject are counted here.</Note>;
  const { passed, failed, unknown, values, example } = effect;
  if (rule.kind === tableCheck.kind) {
    if (!example) return <Status tone="passed">The table would pass</Status>;
    return (
      <>
        <Status tone="rejected">The table would fail</Status>
        <Note>{example.message}</Note>
      </>
    );
  }
  const verb = rule.severity === 'warn' ? 'warn of' : 'reject';
  return (
    <>
      <Status tone={failed > 0 ? 'rejected' : 'passed'}>
        It would {verb} {formatCount(failed)} of {counted(passed + failed + unknown, 'row')}
      </Status>
      {values.length === 0 && example && <Note>{example.message}</Note>}
      {values.length > 0 && (
        <Note>Such as {listed(values.map(({ cells }) => cells.join(' · ').trim() || 'an empty cell'))}.</Note>
      )}
    </>
  );
}

export function EntryForm({ id, entry, column }: { id: string; entry: Entry; column?: string }): ReactElement {
  const [after] = useState(() => slotForRule().from);
  const columns = useAnalysis(({ analysis }) => analysis.columns[after ?? '']?.out) ?? NO_COLUMNS;
  const [answers, setAnswers] = useState<Answers>(() => firstAnswers(entry, columns, column));
  const { trial, isWaiting } = useTrial(entry, answers, after);
  const missing = unanswered(entry.blanks, answers);
  const isAdding = useRef(false);

  const add = (event: FormEvent): void => {
    event.preventDefault();
    if (missing[0]) return document.getElementById(`${id}-${missing[0].key}`)?.focus();
    if (isAdding.current) return;
    isAdding.current = true;
    // An answer that does not fit is named in the outcome.
    addRule(entry, answers).then(closeCatalogue, () => (isAdding.current = false));
  };
  return (
    <form id={id} aria-label={entry.title} className={styles.entry} onSubmit={add}>
      <h3>{entry.title}</h3>
      {entry.description && <Note>{entry.description}</Note>}
      <div className={styles.blanks}>
        {entry.blanks.map((blank) => (
          <BlankField
            key={blank.key}
            id={`${id}-${blank.key}`}
            {...{ blank, columns }}
            example={entry.example?.answers[blank.key]}
            answer={answers[blank.key]}
            onChange={(answer) => setAnswers({ ...answers, [blank.key]: answer })}
          />
        ))}
      </div>
      <div role="status" aria-label="Outcome" aria-busy={isWaiting} className={styles.outcome}>
        {missing.length > 0 ? (
          <Note>Fill in {listed(missing.map(({ label }) => `“${label}”`))} to see what it would reject.</Note>
        ) : (
          <>
            {trial?.rule && <RuleWords rule={trial.rule} />}
            {isWaiting || !trial ? <Note>Counting…</Note> : <Outcome {...trial} />}
          </>
        )}
      </div>
      <Example entry={entry} />
    </form>
  );
}
