import { X } from 'lucide-react';
import type { ReactElement } from 'react';
import { counted } from '../../../errors/wording';
import type { FileFacts } from '../../../files/table';
import { entriesOf, isPattern } from '../../../flow/source-files';
import type { SourceNode } from '../../../nodes/source';
import { arriving } from '../../state/arriving';
import { changeFiles, filesIn } from '../../state/file-sets';
import { useFlow } from '../../state/flow-store';
import { IconButton } from '../../ui/Button';
import { notifyOf } from '../../ui/notices';
import { LongList } from '../controls/LongList';
import { Note } from '../fields/Frame';
import styles from './source.module.css';

/** The files of a source that reads several, each with its count. */
export function FileList({ source, facts }: { source: SourceNode; facts?: FileFacts }): ReactElement {
  const held = useFlow(({ files }) => files);
  const names = filesIn(source, held);
  const counts = new Map(facts?.files?.map(({ name, read }) => [name, counted(read, 'row')]));
  const patterns = entriesOf(source).filter(isPattern);
  return (
    <div className={styles.files} data-source-node={source.name}>
      <LongList label="Files" noun="files" names={names}>
        {(index) => {
          const name = names[index] ?? '';
          return (
            <li key={name}>
              <span>{name}</span> <small>{Object.hasOwn(held, name) ? counts.get(name) : 'Missing'}</small>
              <IconButton
                label={`Remove ${name}`}
                icon={X}
                repeats={false}
                onClick={() => void arriving(changeFiles(source, [], [name]).catch(notifyOf))}
              />
            </li>
          );
        }}
      </LongList>
      {patterns.length > 0 && <Note>On the command line it reads all that fit {patterns.join(', ')}.</Note>}
    </div>
  );
}
