import { FileUp } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { counted } from '../../../errors/wording';
import { attachFile } from '../../state/files';
import { useSourceDescription } from '../../state/source-description';
import { Button } from '../../ui/Button';
import type { EditorProps } from '../fields/editor';
import { Frame, Note } from '../fields/Frame';
import { Doubts } from './Doubts';
import { Findings } from './Findings';
import { GoneColumns } from './GoneColumns';
import { OtherSheets } from './OtherSheets';
import styles from './source.module.css';
import { useFileStamp } from './use-reading';

export function FileEditor({ node, field, value }: EditorProps<string>): ReactElement {
  const chooser = useRef<HTMLInputElement>(null);
  const isHeld = useFileStamp(node) !== undefined;
  const { description, loading } = useSourceDescription(node.name);
  const facts = description?.facts;
  const size = facts && `${counted(facts.read, 'row')} · ${counted(facts.headers.length, 'column')}`;
  return (
    <Frame field={{ label: field.label }}>
      <div className={styles.file} data-source-node={node.name}>
        <div>
          <strong>{value ?? 'No file yet'}</strong>
          <Note>{loading ? 'Reading…' : size}</Note>
        </div>
        <Button icon={FileUp} variant={isHeld ? 'plain' : 'primary'} onClick={() => chooser.current?.click()}>
          {isHeld ? 'Replace' : 'Choose'}
        </Button>
        <input
          ref={chooser}
          type="file"
          aria-label={`File for ${node.name}`}
          hidden
          onChange={({ target }) => {
            const [file] = target.files ?? [];
            if (file) void attachFile(file, node.name);
            target.value = '';
          }}
        />
      </div>
      <Note>{isHeld ? 'Drop a newer file here, and the rules stay.' : 'Choose a file, or drop one here.'}</Note>
      <GoneColumns source={node.name} />
      {facts && <OtherSheets source={node.name} layout={facts.layout} />}
      {facts && <Findings source={node.name} facts={facts} />}
      {description && <Doubts source={node} columns={description.columns} />}
    </Frame>
  );
}
