import { editor, languages, Range } from 'monaco-editor/editor';
import 'monaco-editor/features/comment/register';
import 'monaco-editor/features/linesOperations/register';
import 'monaco-editor/features/toggleTabFocusMode/register';
import { conf, language } from 'monaco-editor/languages/definitions/python/python';
import { OPTIONS } from './monaco';

// The model's own language has no tokens, since those would take a Monaco theme's colours and not the page's.
const [LANGUAGE, TOKENS] = ['sluice-python', 'python'];
const CLASSES: Record<string, string> = {
  keyword: 'sql-keyword',
  tag: 'sql-keyword',
  string: 'sql-text',
  number: 'sql-text',
  comment: 'sql-comment',
};

for (const id of [LANGUAGE, TOKENS]) languages.register({ id });
languages.setLanguageConfiguration(LANGUAGE, conf);
languages.setMonarchTokensProvider(TOKENS, language);

function coloursOf(model: editor.ITextModel): editor.IModelDeltaDecoration[] {
  return editor.tokenize(model.getValue(), TOKENS).flatMap((tokens, index) =>
    tokens.flatMap(({ offset, type }, place) => {
      const inlineClassName = CLASSES[type.replace(/\..*/, '')];
      const [line, end] = [index + 1, tokens[place + 1]?.offset ?? model.getLineLength(index + 1)];
      return inlineClassName ? { range: new Range(line, offset + 1, line, end + 1), options: { inlineClassName } } : [];
    }),
  );
}

export interface PythonEditor {
  /** Underlines a line and scrolls to it, until the text changes. */
  blame(line: number): void;
  dispose(): void;
}

export function createPythonEditor(host: HTMLElement, text: string, onChange: (text: string) => void): PythonEditor {
  const view = editor.create(host, {
    ...OPTIONS,
    value: text,
    language: LANGUAGE,
    ariaLabel: 'Python script',
    wrappingIndent: 'indent',
    tabFocusMode: false,
    quickSuggestions: false,
  });
  const model = view.getModel() as editor.ITextModel;
  const [colours, blamed] = [view.createDecorationsCollection(coloursOf(model)), view.createDecorationsCollection()];
  view.onDidChangeModelContent(() => {
    colours.set(coloursOf(model));
    blamed.clear();
    onChange(model.getValue());
  });
  return {
    blame(line) {
      if (line > model.getLineCount()) return;
      const range = new Range(line, model.getLineFirstNonWhitespaceColumn(line), line, model.getLineMaxColumn(line));
      blamed.set([{ range, options: { inlineClassName: 'sql-mistake' } }]);
      view.revealLineInCenterIfOutsideViewport(line);
    },
    dispose: () => view.dispose(),
  };
}
