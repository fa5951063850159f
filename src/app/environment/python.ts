import type { ServerClient } from '../../server/client';
import { BrowserPython } from '../../services/python.browser';
import type { PagePython } from '../engine/requests';
import { server } from './server';

function machinePython(): PagePython {
  let session: { python: ReturnType<ServerClient['python']>; life: AbortController } | undefined;
  return {
    ask(request) {
      session ??= { python: server().python(), life: new AbortController() };
      return session.python.ask(request, session.life.signal);
    },
    end() {
      session?.life.abort();
      session?.python.end().catch(console.warn);
      session = undefined;
    },
  };
}

/** The machine's python3, through the server, or else the browser's own. It starts with its first request. */
export const newPython = (isOnMachine = false): PagePython => (isOnMachine ? machinePython() : new BrowserPython());
