import { type ReactElement, type ReactNode, useState } from 'react';
import { inWords } from '../../../expression/words';
import { written } from '../../../nodes/condition';
import { Builder } from '../../builder/Builder';
import { isFinished } from '../../builder/model';
import { useBuilt, useSqlPreference } from '../../builder/use-built';
import { SqlEditor } from '../../editor/SqlEditor';
import { type Parsed, useParsed } from '../../editor/use-parsed';
import { useAnalysis } from '../../state/analysis-store';
import { Segmented } from '../controls/Segmented';
import { setValues } from '../field-edits';
import { conditionKeys } from '../live/flip';
import { ProblemNotes } from '../ProblemNote';
import { useColumnKinds } from '../use-column-kinds';
import { leadFor, Words } from '../Words';
import type { EditorProps } from './editor';
import styles from './fields.module.css';
import { Frame, Note } from './Frame';

function CheckedSql(props: EditorProps<string> & { parsed: Parsed | undefined }): ReactElement {
  const { node, field, value = '', columns, type, parsed } = props;
  const fresh = useAnalysis((state) => state.fresh);
  const wasCounted = useAnalysis(({ analysis }) => analysis.counts[node.name]?.isApplied);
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
    </>
  );
}

const VIEWS = [
  { value: false, label: 'Builder' },
  { value: true, label: 'SQL' },
];

/** A condition on one row, in the builder or as SQL. Looking at either changes nothing. */
function RowCondition(props: EditorProps<string> & { lead: string; children?: ReactNode }): ReactElement {
  const { node, field, value = '', columns, problems, type, lead, children } = props;
  const parsed = useParsed(value);
  const { group, isKnown, build } = useBuilt(value, parsed, (text) => type(text || undefined));
  const kindOfColumn = useColumnKinds(node.name);
  const fresh = useAnalysis((state) => state.fresh);
  const [wantsSql, setWantsSql] = useState(useSqlPreference.getState().wantsSql);
  const [wasRefused, setRefused] = useState(false);
  const isSql = wantsSql || (isKnown && !group);
  const choose = (toSql: boolean): void => {
    setRefused(!toSql);
    setWantsSql(toSql);
    useSqlPreference.setState({ wantsSql: toSql });
  };
  // Typing must not make the editor give way as soon as the builder could show the text.
  const typeSql = (text: string | undefined): void => {
    setWantsSql(true);
    type(text);
  };
  const views = <Segmented label={`View of ${field.label}`} choices={VIEWS} value={isSql} onChange={choose} />;
  return (
    <Frame field={field} aside={views}>
      {children}
      {isSql && <CheckedSql {...props} parsed={parsed} type={typeSql} />}
      {wasRefused && isKnown && !group && (
        <div role="status">
          <Note>This stays SQL: the builder cannot show mistakes, comments, arithmetic or most functions.</Note>
        </div>
      )}
      {!isSql && group && <Builder label={field.label} {...{ group, columns, kindOfColumn }} onChange={build} />}
      {!isSql && !group && <div className={styles.pending} />}
      {!isSql && group && fresh && value !== '' && isFinished(group) && <ProblemNotes problems={problems} />}
      {parsed?.expr && (problems.length === 0 || !fresh) && <Words lead={lead} phrase={inWords(parsed.expr)} />}
    </Frame>
  );
}

function AnySql(props: EditorProps<string>): ReactElement {
  return (
    <Frame field={props.field}>
      <CheckedSql {...props} parsed={useParsed(props.value ?? '')} />
    </Frame>
  );
}

export function SqlFieldEditor(props: EditorProps<string>): ReactElement {
  const { lead } = props.field;
  return lead === undefined ? <AnySql {...props} /> : <RowCondition {...props} lead={lead} />;
}

const SENSES = [
  { value: false, label: 'Pass when' },
  { value: true, label: 'Reject when' },
];

export function ConditionEditor(props: EditorProps<string>): ReactElement {
  const { id, node, field } = props;
  const { text, rejects } = written(node);
  return (
    <RowCondition
      {...props}
      field={{ ...field, help: '' }}
      value={text}
      lead={leadFor(rejects)}
      type={(typed) => setValues(node, conditionKeys(rejects, typed), id)}
    >
      <Segmented
        label="What the condition says"
        choices={SENSES}
        value={rejects}
        onChange={(rejecting) => setValues(node, conditionKeys(rejecting, text))}
      />
    </RowCondition>
  );
}
