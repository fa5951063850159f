import { type ComponentType, type ReactElement, useId } from 'react';
import type { EditorKey } from '../../../nodes/field';
import { firstInput, type FlowNode } from '../../../nodes/kind';
import { LoadModeEditor } from '../../databases/LoadMode';
import { SourceTableEditor } from '../../databases/SourceTableEditor';
import { TargetTableEditor } from '../../databases/TargetTableEditor';
import { DecisionsEditor } from '../../duplicates/DecisionsEditor';
import { SurvivalEditor } from '../../duplicates/Survival';
import { ThresholdEditor } from '../../duplicates/Threshold';
import { TickedColumnsEditor } from '../../duplicates/TickedColumnsEditor';
import { CallEditor } from '../../govern/CallEditor';
import { ChangesEditor } from '../../fixing/ChangesEditor';
import { ServiceEditor } from '../../services/node/ServiceEditor';
import { CategoriesEditor, InputsEditor, OutputsEditor, ParametersEditor } from '../../services/node/settings';
import { VerifierEditor } from '../../services/node/VerifierEditor';
import { useAnalysis } from '../../state/analysis-store';
import { DimensionEditor, OwnerEditor } from '../../stewardship/editors';
import { BringEditor } from '../../tables/BringEditor';
import { CombineEditor } from '../../tables/CombineEditor';
import { CompareEditor } from '../../tables/CompareEditor';
import { TargetColumnsEditor } from '../../tables/TargetColumnsEditor';
import { TypedRowsEditor } from '../../tables/TypedRowsEditor';
import { setValues, valueOf } from '../field-edits';
import { ProblemNotes } from '../ProblemNote';
import type { ShownField } from '../sections';
import { ColumnTypesEditor } from '../source/ColumnTypesEditor';
import { FileEditor } from '../source/FileEditor';
import { ReadOptionsEditor } from '../source/ReadOptionsEditor';
import { useIsReading } from '../use-is-reading';
import { useReveal } from '../use-reveal';
import { ColumnEditor, ColumnsEditor, NewColumnEditor } from './columns';
import { ConditionEditor, SqlFieldEditor } from './conditions';
import type { EditorProps } from './editor';
import styles from './fields.module.css';
import { Note } from './Frame';
import { MessageEditor } from './MessageEditor';
import { BoundEditor, ChoiceEditor, ErrorLimitEditor, SeverityEditor, TextEditor, ToggleEditor } from './plain';
import { ReferenceEditor } from './ReferenceEditor';
import { DateFormatEditor, PatternEditor } from './shapes';
import { ValuesEditor } from './ValuesEditor';

/** Each takes values of its own type, which the schema of a field that names it vouches for. */
const EDITORS: Record<EditorKey, (props: never) => ReactElement> = {
  text: TextEditor,
  toggle: ToggleEditor,
  choice: ChoiceEditor,
  severity: SeverityEditor,
  column: ColumnEditor,
  columns: ColumnsEditor,
  'new-column': NewColumnEditor,
  values: ValuesEditor,
  bound: BoundEditor,
  pattern: PatternEditor,
  'date-format': DateFormatEditor,
  message: MessageEditor,
  condition: ConditionEditor,
  sql: SqlFieldEditor,
  reference: ReferenceEditor,
  file: FileEditor,
  'source-table': SourceTableEditor,
  'target-table': TargetTableEditor,
  'load-mode': LoadModeEditor,
  'read-options': ReadOptionsEditor,
  'column-types': ColumnTypesEditor,
  'target-columns': TargetColumnsEditor,
  'line-up': CombineEditor,
  bring: BringEditor,
  compare: CompareEditor,
  'typed-rows': TypedRowsEditor,
  service: ServiceEditor,
  verifier: VerifierEditor,
  'service-inputs': InputsEditor,
  'service-parameters': ParametersEditor,
  'service-outputs': OutputsEditor,
  categories: CategoriesEditor,
  'error-limit': ErrorLimitEditor,
  changes: ChangesEditor,
  'ticked-columns': TickedColumnsEditor,
  threshold: ThresholdEditor,
  survival: SurvivalEditor,
  decisions: DecisionsEditor,
  owner: OwnerEditor,
  dimension: DimensionEditor,
  call: CallEditor,
};

/** These find problems of their own, and show those of the analysis with them. */
const SHOWS_PROBLEMS: readonly EditorKey[] = ['condition', 'sql'];
const PICKS_COLUMNS: readonly EditorKey[] = [
  'column',
  'columns',
  'ticked-columns',
  'condition',
  'reference',
  'service',
  'verifier',
  'call',
];
const NO_COLUMNS: string[] = [];

export function FieldEditor({ node, shown }: { node: FlowNode; shown: ShownField }): ReactElement {
  const { name, field, editor, keys, problems } = shown;
  const id = useId();
  const isWaiting = useIsReading(node.name) && PICKS_COLUMNS.includes(editor);
  const element = useReveal(node.name, keys, !isWaiting);
  // A node that is new, or has a new name, is not in the analysis yet, but its input is.
  const known = useAnalysis(({ analysis }) => analysis.columns);
  const columns = known[node.name]?.in ?? known[firstInput(node) ?? '']?.out ?? NO_COLUMNS;
  const Editor = EDITORS[editor] as ComponentType<EditorProps<unknown>>;
  if (isWaiting) {
    return (
      <div className={styles.field}>
        <Note>Reading the file’s columns…</Note>
      </div>
    );
  }
  return (
    <div ref={element} className={styles.field}>
      <Editor
        {...{ id, node, name, field, columns, problems }}
        value={valueOf(node, name)}
        set={(value) => setValues(node, { [name]: value })}
        type={(value) => setValues(node, { [name]: value }, id)}
      />
      {!SHOWS_PROBLEMS.includes(editor) && <ProblemNotes problems={problems} isCalm={node[name] === undefined} />}
    </div>
  );
}
