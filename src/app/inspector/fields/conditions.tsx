import type { ReactElement, ReactNode } from 'react';
import type { Expr } from '../../../expression/tree';
import { inWords } from '../../../expression/words';
import { written } from '../../../nodes/condition';
import { SqlEditor } from '../../editor/SqlEditor';
import { useParsed } from '../../editor/use-parsed';
import { useAnalysis } from '../../state/analysis-store';
import { wasChecked } from '../checked';
import { Segmented } from '../controls/Segmented';
import { setValues } from '../field-edits';
import { ProblemNotes } from '../ProblemNote';
import { useGraph } from '../use-graph';
import type { EditorProps } from './editor';
import styles from './fields.module.css';
import { Frame } from './Frame';

/** `children` say what a valid text means. */
function CheckedSql(props: EditorProps<string> & { children?: (expr: Expr) => ReactNode }): ReactElement {
  const { node, field, value = '', columns, type, children } = props;
  const parsed = useParsed(value);
  const fresh = useAnalysis((state) => state.fresh);
  const graph = useGraph();
  const wasCounted = useAnalysis(({ analysis }) => wasChecked(graph, node, analysis));
  const problems = parsed?.problem ? [parsed.problem] : props.problems;
  const isCurrent = parsed?.problem ? parsed.text === value : fresh;
  const isValid = parsed && (problems.length > 0 ? false : wasCounted || undefined);
  return (
    <>
      <SqlEditor
        label={field.label}
        placeholder={field.placeholder}
        text={value}
        columns={columns}
        mistake={isCurrent ? problems[0]?.span : undefined}
        isValid={isValid}
        onChange={(text) => type(text || undefined)}
      />
      <ProblemNotes problems={problems} isCalm={value.trim() === ''} />
      {parsed?.expr && problems.length === 0 && children?.(parsed.expr)}
    </>
  );
}

export function SqlFieldEditor(props: EditorProps<string>): ReactElement {
  return (
    <Frame field={props.field}>
      <CheckedSql {...props} />
    </Frame>
  );
}

function Words({ expr, rejects }: { expr: Expr; rejects: boolean }): ReactNode {
  const parts = inWords(expr);
  if (!parts) return null;
  return (
    <p className={styles.words}>
      Rows {rejects ? 'fail' : 'pass'} when{' '}
      {parts.map(({ text, strong }, index) => (strong ? <strong key={index}>{text}</strong> : text))}
    </p>
  );
}

const SENSES = [
  { value: false, label: 'Pass when' },
  { value: true, label: 'Reject when' },
];

export function ConditionEditor(props: EditorProps<string>): ReactElement {
  const { id, node, field } = props;
  const { text, rejects } = written(node);
  // An empty `rejectWhere` stays in the flow, since it holds the choice of "Reject when".
  const keysFor = (rejecting: boolean, condition = ''): Record<string, unknown> =>
    rejecting
      ? { where: undefined, rejectWhere: condition }
      : { where: condition || undefined, rejectWhere: undefined };
  const sense = (
    <Segmented
      label="What the condition says"
      choices={SENSES}
      value={rejects}
      onChange={(rejecting) => setValues(node, keysFor(rejecting, text))}
    />
  );
  return (
    <Frame field={{ label: field.label }} aside={sense}>
      <CheckedSql {...props} value={text} type={(typed) => setValues(node, keysFor(rejects, typed), id)}>
        {(expr) => <Words expr={expr} rejects={rejects} />}
      </CheckedSql>
    </Frame>
  );
}
