import { listed } from '../../errors/wording';
import type { Flow } from '../../flow/flow';
import { printFlow } from '../../flow/flow-file';
import { quotingNodes, withoutQuotedData } from '../../flow/quoted-data';
import { storeNoun } from '../../workspace/active.browser';
import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { openDialog } from '../ui/dialogs';
import { saveFile } from '../ui/save-file';

const save = (flow: Flow): void =>
  saveFile(new Blob([printFlow(flow)], { type: 'application/json' }), `${flow.name}.flow.json`);

/** A flow that quotes the data is saved only once the user has said whether the file may. */
export function saveOrAsk(flow: Flow): void {
  const nodes = quotingNodes(flow);
  if (nodes.length === 0) return save(flow);
  openDialog((close) => {
    const answer = (chosen: Flow): void => {
      save(chosen);
      close();
    };
    return (
      <Dialog
        title="This flow quotes values from your data"
        description={`${listed(nodes)} ${nodes.length > 1 ? 'hold' : 'holds'} corrections, exceptions, decisions or comments, with values from your rows. Whoever gets the file can read them. Without them, the saved flow mends and accepts nothing; the flow in this ${storeNoun()} keeps them either way.`}
        onClose={close}
        actions={
          <>
            <Button variant="primary" onClick={() => answer(flow)}>
              Save with the values
            </Button>
            <Button onClick={() => answer(withoutQuotedData(flow))}>Leave them out</Button>
            <Button variant="quiet" onClick={close}>
              Cancel
            </Button>
          </>
        }
      />
    );
  });
}
