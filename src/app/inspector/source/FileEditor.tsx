import { FileUp } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { counted } from '../../../errors/wording';
import { filesIn } from '../../state/file-sets';
import { arriving } from '../../state/arriving';
import { attachFiles } from '../../state/files';
import { useFlow } from '../../state/flow-store';
import { useSourceDescription } from '../../state/source-description';
import { Button } from '../../ui/Button';
import type { EditorProps } from '../fields/editor';
import { Frame, Note } from '../fields/Frame';
import { Ambiguities } from './Ambiguities';
import { FileList } from './FileList';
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
  const isSet = node.files !== undefined;
  const count = useFlow(({ files }) => filesIn(node, files).length);
  const invitation = isSet
    ? 'Drop a file here, to add it or to replace one.'
    : 'Drop a newer file here, and the rules stay.';
  return (
    <Frame field={{ label: isSet ? 'Files' : field.label }}>
      <div className={styles.file} data-source-node={node.name}>
        <div>
          <strong>{isSet ? counted(count, 'file') : (value ?? 'No file yet')}</strong>
          <Note>{loading ? 'Reading…' : size}</Note>
        </div>
        <Button icon={FileUp} variant={isHeld ? 'plain' : 'primary'} onClick={() => chooser.current?.click()}>
          {isHeld ? (isSet ? 'Add' : 'Replace') : 'Choose'}
        </Button>
        <input
          ref={chooser}
          type="file"
          aria-label={`File for ${node.name}`}
          hidden
          multiple
          onChange={({ target }) => {
            void arriving(attachFiles([...(target.files ?? [])], node.name));
            target.value = '';
          }}
        />
      </div>
      <Note>{isHeld ? invitation : 'Choose a file, or drop one here.'}</Note>
      {isSet && <FileList source={node} facts={loading ? undefined : facts} />}
      <GoneColumns source={node.name} />
      {facts && <OtherSheets source={node.name} layout={facts.layout} />}
      {facts && <Findings source={node.name} facts={facts} />}
      {description && <Ambiguities source={node} columns={description.columns} />}
    </Frame>
  );
}
