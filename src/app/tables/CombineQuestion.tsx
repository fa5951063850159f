import { Button } from '../ui/Button';
import { Dialog } from '../ui/Dialog';
import { ask } from '../ui/dialogs';

/** Whether a node is to take the rows of both tables, and not only those of the second. */
export const askIfCombined = (node: string, first: string, second: string): Promise<boolean | undefined> =>
  ask((answer) => (
    <Dialog
      title={`Combine ${first} and ${second}?`}
      description={`${node} has a wire already. A Combine gives it the rows of both, one table after the other.`}
      onClose={() => answer()}
      actions={
        <>
          <Button onClick={() => answer(false)}>Replace the wire</Button>
          <Button variant="primary" autoFocus onClick={() => answer(true)}>
            Combine
          </Button>
        </>
      }
    />
  ));
