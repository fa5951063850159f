import { Check, CircleAlert } from 'lucide-react';
import { type ReactElement, useRef } from 'react';
import { FUNCTION_DOCS } from '../../expression/functions';
import { quoteColumn } from '../../expression/print';
import { asOptions } from '../ui/options';
import { PickerMenu } from '../ui/Picker';
import { CodeArea, type CodeAreaHandle } from './CodeArea';
import type { CodeState } from './monaco';
import styles from './SqlEditor.module.css';

interface SqlEditorProps extends CodeState {
  label: string;
  placeholder?: string;
  /** Not set while the text is empty or has not been checked. */
  isValid?: boolean;
  onChange: (text: string) => void;
}

const FUNCTIONS = FUNCTION_DOCS.map(({ signature, help }) => ({ value: signature, help }));

export function SqlEditor({ isValid, ...area }: SqlEditorProps): ReactElement {
  const code = useRef<CodeAreaHandle>(null);
  const insertFunction = (signature: string): void => {
    const call = signature.replace(/\(.*/, '()');
    code.current?.insert(call, call.endsWith(')') ? 1 : 0);
  };
  return (
    <div role="group" aria-label={area.label} className={styles.editor}>
      <CodeArea ref={code} {...area} />
      <div className={styles.foot}>
        <span className={styles.state} data-valid={isValid}>
          {isValid !== undefined && (isValid ? <Check aria-hidden /> : <CircleAlert aria-hidden />)}
          {isValid !== undefined && (isValid ? 'Valid SQL' : 'Not valid')}
        </span>
        <PickerMenu
          label="Columns"
          options={asOptions(area.columns)}
          onPick={(column) => code.current?.insert(quoteColumn(column), 0)}
        />
        <PickerMenu label="Functions" options={FUNCTIONS} onPick={insertFunction} />
      </div>
    </div>
  );
}
