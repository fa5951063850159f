import type { ReactElement } from 'react';
import { exceptionsOf } from '../../flow/exceptions';
import type { Field } from '../../nodes/field';
import type { FlowNode } from '../../nodes/kind';
import { gathers, hasRole, takesRows } from '../../nodes/registry';
import { TableRules } from '../databases/TableRules';
import { isAside } from '../govern/edits';
import { useAnalysis } from '../state/analysis-store';
import { ExceptionList } from '../stewardship/ExceptionList';
import { Controls } from './Controls';
import { FieldEditor } from './fields/FieldEditor';
import { Header } from './Header';
import { LiveResult } from './LiveResult';
import { MoreOptions } from './MoreOptions';
import { ProblemNotes } from './ProblemNote';
import { RuleWords } from './Words';
import { Section } from './Section';
import { type ShownField, shownFields } from './sections';
import { useGraph } from './use-graph';

export function NodeInspector({ node }: { node: FlowNode }): ReactElement {
  const problems = useAnalysis(({ analysis }) => analysis.problems).filter((problem) => problem.node === node.name);
  const fields = shownFields(node, problems);
  const general = problems.filter((problem) => !fields.some((shown) => shown.problems.includes(problem)));
  const fieldsOf = (section: Field['section']): ShownField[] => fields.filter(({ field }) => field.section === section);
  const editorsOf = (section: Field['section']): ReactElement[] =>
    fieldsOf(section).map((shown) => <FieldEditor key={shown.name} node={node} shown={shown} />);
  const hasOwnRows = !isAside(useGraph(), node);
  return (
    <>
      <Header node={node} />
      <Section>
        <ProblemNotes problems={general} isCalm />
        {editorsOf(undefined)}
        {!fields.some(({ editor }) => editor === 'condition') && <RuleWords rule={node} />}
      </Section>
      {takesRows(node) && hasOwnRows && <LiveResult node={node} />}
      <TableRules target={node} />
      {exceptionsOf(node).length > 0 && (
        <Section title="Exceptions">
          <ExceptionList rules={[node]} />
        </Section>
      )}
      {hasRole(node, 'target') && (
        <Section title="Controls">
          {editorsOf('controls')}
          <Controls target={node} />
        </Section>
      )}
      {hasOwnRows && <Section>{editorsOf('failure')}</Section>}
      {takesRows(node) && !gathers(node) && (
        <MoreOptions node={node} fields={[...fieldsOf('more'), ...(hasOwnRows ? fieldsOf('about') : [])]} />
      )}
    </>
  );
}
