import { transferHandlers } from 'comlink';
import { explained } from '../../database/database';
import { type Problem, SluiceError } from '../../errors/sluice-error';

type Sent = { problem: Problem; outcome: SluiceError['outcome'] } | { name: string; message: string };

/** Comlink would send a SluiceError as a plain Error, without its problem. Both sides call this. */
export function keepErrorsWhole(): void {
  const thrown = transferHandlers.get('throw');
  if (!thrown) throw new Error('Comlink has no handler for errors');
  transferHandlers.set('throw', {
    canHandle: (value): value is { value: unknown } => thrown.canHandle(value),
    serialize(sent: { value: unknown }): [Sent, Transferable[]] {
      const value = explained(sent.value);
      if (value instanceof SluiceError) return [{ problem: value.problem, outcome: value.outcome }, []];
      return [
        value instanceof Error
          ? { name: value.name, message: value.message }
          : { name: 'Error', message: String(value) },
        [],
      ];
    },
    deserialize(sent: Sent): never {
      throw 'problem' in sent ? new SluiceError(sent.problem, sent.outcome) : Object.assign(new Error(), sent);
    },
  });
}
