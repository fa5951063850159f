import { Download } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { counted, formatCount } from '../../errors/wording';
import type { Write } from '../../http/network';
import type { RunRecord } from '../../run/workspace/runs';
import { TableHead } from '../environment/form';
import { Button } from '../ui/Button';
import { openDialog } from '../ui/dialogs';
import { notifyOf } from '../ui/notices';
import { saveFile } from '../ui/save-file';
import { Sheet } from '../ui/Sheet';
import { Status, type Tone } from '../ui/Status';
import styles from './govern.module.css';

const MOST_SHOWN = 200;
const TITLES = ['Node', 'For', 'Call', 'Result'];

function endingOf({ status, failure }: Write): { tone: Tone; text: string } {
  if (status === undefined) return { tone: 'unknown', text: 'Unknown: no reply came' };
  return failure ? { tone: 'rejected', text: `Failed: it ${failure}` } : { tone: 'passed', text: `Made (${status})` };
}

const cellsOf = ({ node, subject, method, path }: Write): string[] => [node, subject, `${method} ${path}`];

async function download(writes: readonly Write[]): Promise<void> {
  const { default: Papa } = await import('papaparse');
  const data = writes.map((write) => [...cellsOf(write), endingOf(write).text]);
  saveFile(
    new Blob(['\uFEFF', Papa.unparse({ fields: TITLES, data }, { escapeFormulae: /^[=+\-@\t\r]/ })]),
    'writes.csv',
  );
}

function WritesSheet({ writes, onClose }: { writes: readonly Write[]; onClose: () => void }): ReactElement {
  const made = writes.filter((write) => endingOf(write).tone === 'passed').length;
  const cut = writes.length > MOST_SHOWN ? ` The last ${MOST_SHOWN} are shown, and the file has them all.` : '';
  return (
    <Sheet
      wide
      title="Writes sent to Govern"
      description={`Govern accepted ${formatCount(made)} of ${counted(writes.length, 'write')}. Sluice cannot take them back, and another run sends them again.${cut}`}
      onClose={onClose}
    >
      <div role="group" aria-label="Writes" tabIndex={0} className={styles.writes}>
        <table>
          <TableHead titles={TITLES} />
          <tbody>
            {writes.slice(-MOST_SHOWN).map((write, index) => (
              <tr key={index}>
                {cellsOf(write).map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
                <td>
                  <Status tone={endingOf(write).tone}>{endingOf(write).text}</Status>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      <div>
        <Button icon={Download} onClick={() => void download(writes).catch(notifyOf)}>
          Download CSV
        </Button>
      </div>
    </Sheet>
  );
}

/** Opens the record of a run's writes, if it sent any. */
export function WritesLink({ run: { writes = [] } }: { run: RunRecord }): ReactNode {
  if (writes.length === 0) return null;
  return (
    <Button variant="link" onClick={() => openDialog((close) => <WritesSheet writes={writes} onClose={close} />)}>
      See the {counted(writes.length, 'write')} sent to Govern
    </Button>
  );
}
