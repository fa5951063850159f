import { createRoot } from 'react-dom/client';
import './ui/base.css';
import { tidyWorkspace } from '../workspace/flows.browser';
import { recoverRuns } from '../workspace/lock.browser';
import { App } from './App';
import { engine } from './engine/client';
import { keepForOffline } from './offline/register';
import { followServer } from './environment/server';
import { followEnvironments } from './environment/store';
import { loadEarly } from './shell/early';
import { listenForPaste, listenForShortcuts } from './shell/page-events';
import { Trouble } from './shell/Trouble';
import { loadArrivals } from './state/intake';
import { followRoute } from './state/open-flow';
import { usePreferences } from './state/preferences';

function applyTheme(): void {
  document.documentElement.dataset.theme = usePreferences.getState().theme;
}

function prepare(): void {
  engine();
  Promise.all([loadEarly(), loadArrivals()]).catch(console.warn);
  recoverRuns().catch(console.warn);
  tidyWorkspace().catch(console.warn);
  if (import.meta.env.PROD) keepForOffline().catch(console.warn);
}

applyTheme();
usePreferences.subscribe(applyTheme);
const root = createRoot(document.querySelector('#root') as HTMLElement);

function start(): void {
  followEnvironments();
  followRoute();
  listenForPaste();
  listenForShortcuts();
  root.render(<App />);
  // Safari has no idle callback.
  if (typeof requestIdleCallback === 'function') requestIdleCallback(prepare, { timeout: 1000 });
  else setTimeout(prepare);
}

if (isSecureContext) void followServer().finally(start);
else {
  root.render(
    <Trouble title="Sluice needs a secure address">
      Browsers keep files only for pages that come over https, or from localhost. Open Sluice at such an address.
    </Trouble>,
  );
}
