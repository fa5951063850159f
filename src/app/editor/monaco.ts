import { editor, languages } from 'monaco-editor/editor';
// The feature "suggest" registers only inline completions; the list itself is this controller.
import 'monaco-editor/editor/contrib/suggest/browser/suggestController';
import 'monaco-editor/features/bracketMatching/register';
import 'monaco-editor/features/codicon/register';
import 'monaco-editor/features/wordOperations/register';
import { completionProvider, rangeOf } from './completion';
import './monaco.css';
import { apartFrom, tokensOf, underlined } from './tokens';

const LANGUAGE = 'sluice-condition';
const [LOWEST, HIGHEST] = [68, 280];

export const OPTIONS: editor.IStandaloneEditorConstructionOptions = {
  language: LANGUAGE,
  fontFamily: "'JetBrains Mono Variable', ui-monospace, monospace",
  fontSize: 12,
  lineHeight: 20,
  padding: { top: 8, bottom: 8 },
  lineNumbersMinChars: 3,
  lineDecorationsWidth: 10,
  wordWrap: 'on',
  wrappingIndent: 'none',
  automaticLayout: true,
  folding: false,
  minimap: { enabled: false },
  guides: { indentation: false },
  bracketPairColorization: { enabled: false },
  renderFinalNewline: 'on',
  renderLineHighlight: 'none',
  overviewRulerLanes: 0,
  scrollBeyondLastLine: false,
  scrollbar: { horizontal: 'hidden', verticalScrollbarSize: 6, useShadows: false, alwaysConsumeMouseWheel: false },
  fixedOverflowWidgets: true,
  tabFocusMode: true,
  // A real text area, so that the page's shortcuts know that the user is typing.
  editContext: false,
  wordBasedSuggestions: 'off',
  acceptSuggestionOnEnter: 'smart',
  suggest: { showWords: false, matchOnWordStartOnly: false, filterGraceful: false },
  suggestLineHeight: 24,
};

const columnsByModel = new WeakMap<editor.ITextModel, readonly string[]>();

languages.register({ id: LANGUAGE });
languages.setLanguageConfiguration(LANGUAGE, { brackets: [['(', ')']], autoClosingPairs: [] });
languages.registerCompletionItemProvider(
  LANGUAGE,
  completionProvider((model) => columnsByModel.get(model) ?? []),
);
// Characters that were measured before the font arrived would put the cursor in the wrong place.
document.fonts.addEventListener('loadingdone', () => editor.remeasureFonts());

export interface CodeState {
  text: string;
  columns: readonly string[];
  mistake?: { start: number; end: number };
}

export interface CodeEditor {
  show(state: CodeState): void;
  /** Puts text in place of the selection, with the cursor `back` characters before its end. */
  insert(text: string, back: number): void;
  focus(start: number, end: number): void;
  dispose(): void;
}

/** Colours come from the page's own tokens through monaco.css, so the editor follows its light or dark theme. */
export function createEditor(host: HTMLElement, label: string, onChange: (text: string) => void): CodeEditor {
  const view = editor.create(host, { ...OPTIONS, ariaLabel: label });
  const model = view.getModel() as editor.ITextModel;
  const marks = view.createDecorationsCollection();
  let isShowing = false;
  const grow = (): void => {
    host.style.height = `${Math.min(HIGHEST, Math.max(LOWEST, view.getContentHeight()))}px`;
  };
  const focus = (start: number, end: number): void => {
    view.setSelection(rangeOf(model, { start, end }));
    view.focus();
  };
  view.onDidContentSizeChange(grow);
  view.onDidChangeModelContent(() => isShowing || onChange(model.getValue()));
  grow();
  return {
    show({ text, columns, mistake }) {
      columnsByModel.set(model, columns);
      if (text !== model.getValue()) {
        isShowing = true;
        model.setValue(text);
        view.setPosition(model.getPositionAt(text.length));
        isShowing = false;
      }
      const parts = [
        ...tokensOf(text, columns),
        ...(mistake ? [{ kind: 'mistake', ...underlined(text, mistake) }] : []),
      ];
      marks.set(
        parts.map((part) => ({ range: rangeOf(model, part), options: { inlineClassName: `sql-${part.kind}` } })),
      );
    },
    insert(inserted, back) {
      const range = view.getSelection() ?? model.getFullModelRange();
      const start = model.getOffsetAt(range.getStartPosition());
      const text = apartFrom(model.getValue().slice(0, start), inserted);
      const cursor = start + text.length - back;
      view.executeEdits('menu', [{ range, text }]);
      focus(cursor, cursor);
    },
    focus,
    dispose: () => view.dispose(),
  };
}
