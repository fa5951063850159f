import { saveAsFile } from '../state/flow-actions';
import { useFlow } from '../state/flow-store';
import { takeCells, takeFiles } from '../state/intake';
import { notify } from '../ui/notices';

const OWN_KEYS = `input:not([type=checkbox], [type=radio]), textarea, [contenteditable], [role=textbox], [role=dialog]`;

/** Whether a text field, a dialog or another listener has the say over this event. */
export const isTaken = (event: Event): boolean =>
  event.defaultPrevented || (event.target instanceof Element && event.target.closest(OWN_KEYS) !== null);

export const MODIFIER = navigator.userAgent.includes('Mac') ? '⌘' : 'Ctrl+';

export function listenForShortcuts(): void {
  window.addEventListener('keydown', (event) => {
    const { id, flow } = useFlow.getState();
    if (!id || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    const { undo, redo } = useFlow.temporal.getState();
    const key = event.key.toLowerCase();
    if (key === 's') saveAsFile(flow);
    else if (isTaken(event)) return;
    else if (key === 'y' || (key === 'z' && event.shiftKey)) redo();
    else if (key === 'z') undo();
    else return;
    event.preventDefault();
  });
}

export function listenForPaste(): void {
  window.addEventListener('paste', (event) => {
    const { clipboardData } = event;
    if (!clipboardData || isTaken(event)) return;
    const text = clipboardData.getData('text/plain');
    const isFromSheet = text.includes('\t') || clipboardData.getData('text/html').includes('<table');
    // Nodes that were copied on the canvas are JSON.
    if (!isFromSheet && text.startsWith('{')) return;
    // Text comes first, because Excel adds a picture of the cells as a file.
    if (/[\r\n]/.test(text.trim())) void takeCells(text, isFromSheet);
    else if (clipboardData.files.length > 0 && !isFromSheet) void takeFiles([...clipboardData.files]);
    else notify({ text: 'To paste a table, copy its header and at least one row.' });
  });
}
