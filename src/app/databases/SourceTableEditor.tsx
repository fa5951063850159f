import { ListChecks } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted } from '../../errors/wording';
import { isInDatabase } from '../../nodes/in-database';
import type { EditorProps } from '../inspector/fields/editor';
import { Frame, Note } from '../inspector/fields/Frame';
import { ProblemText } from '../inspector/ProblemNote';
import { Ambiguities } from '../inspector/source/Ambiguities';
import { GoneColumns } from '../inspector/source/GoneColumns';
import { useTask } from '../services/use-task';
import { useCopy } from '../state/copies';
import { setNodeFields } from '../state/node-actions';
import { useSourceDescription } from '../state/source-description';
import { Button } from '../ui/Button';
import styles from './databases.module.css';
import { openSourceTable, openTableRules } from './open';
import { TableCard } from './TableCard';
import { TableLinks } from './TableLinks';

export function SourceTableEditor({ node, field }: EditorProps<string>): ReactElement {
  const [copy, { description, loading }] = [useCopy(node), useSourceDescription(node.name)];
  const taking = useTask();
  if (!isInDatabase(node)) {
    return (
      <Button variant="link" className={styles.way} onClick={() => openSourceTable(node)}>
        Read from a database instead
      </Button>
    );
  }
  const facts = loading ? undefined : description?.facts;
  const toFile = (): void => setNodeFields(node.name, { connection: undefined, table: undefined, query: undefined });
  return (
    <Frame field={{ label: field.label }} aside={<TableLinks onChange={() => openSourceTable(node)} onFile={toFile} />}>
      <TableCard node={node} size={facts && `${copy?.isPartial ? 'the first ' : ''}${counted(facts.read, 'row')}`}>
        {copy?.isPartial && <Note>It is a sample, since the whole is too large for the browser.</Note>}
      </TableCard>
      {copy?.layout && (
        <Button
          icon={ListChecks}
          aria-disabled={taking.isBusy}
          onClick={() => taking.start(() => openTableRules(node))}
        >
          {taking.isBusy ? 'Trying its constraints…' : 'Take its constraints as rules'}
        </Button>
      )}
      {taking.problem && <ProblemText cause={taking.problem.cause} remedy={taking.problem.remedy} />}
      <GoneColumns source={node.name} />
      {description && <Ambiguities source={node} columns={description.columns} />}
    </Frame>
  );
}
