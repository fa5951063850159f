import type { ReactElement, ReactNode } from 'react';
import type { FlowNode } from '../../nodes/kind';
import { useGraph } from '../inspector/use-graph';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { openDialog } from '../ui/dialogs';

interface Mapping {
  title: string;
  description: string;
  /** It gets the node as it stands after each edit. */
  body: (node: FlowNode) => ReactNode;
}

function MappingDialog({ name, body, ...rest }: Mapping & { name: string; onClose: () => void }): ReactElement {
  const node = useGraph().find(name);
  const done = (
    <Button variant="primary" onClick={rest.onClose}>
      Done
    </Button>
  );
  return (
    <Dialog wide {...rest} actions={done}>
      {node && body(node)}
    </Dialog>
  );
}

/** Each edit in it goes to the flow at once, as in the inspector. */
export const openMapping = (name: string, mapping: Mapping): void =>
  openDialog((close) => <MappingDialog name={name} {...mapping} onClose={close} />);
