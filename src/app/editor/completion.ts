import { type editor, languages, Range } from 'monaco-editor/editor';
import { FUNCTION_DOCS } from '../../expression/functions';
import { quoteColumn } from '../../expression/print';
import { completedPart, KEYWORDS } from './tokens';

const { CompletionItemKind, CompletionItemInsertTextRule } = languages;

export const rangeOf = (model: editor.ITextModel, { start, end }: { start: number; end: number }): Range =>
  Range.fromPositions(model.getPositionAt(start), model.getPositionAt(end));

/** Offers columns, then keywords, then functions. */
export function completionProvider(
  columnsOf: (model: editor.ITextModel) => readonly string[],
): languages.CompletionItemProvider {
  return {
    triggerCharacters: ['"'],
    provideCompletionItems(model, position) {
      const part = completedPart(model.getValue(), model.getOffsetAt(position));
      if (!part) return { suggestions: [] };
      const range = rangeOf(model, part);
      const isQuoted = model.getValueInRange(range).startsWith('"');
      const columns = columnsOf(model).map((name) => ({
        label: { label: name, description: 'Column' },
        kind: CompletionItemKind.Field,
        insertText: quoteColumn(name),
        filterText: isQuoted ? `"${name}"` : name,
        sortText: `0${name}`,
        range,
      }));
      const functions = FUNCTION_DOCS.map(({ name, signature, help }) => ({
        label: { label: name, description: help },
        kind: CompletionItemKind.Function,
        detail: signature,
        documentation: help,
        insertText: signature.includes('(') ? `${name}($0)` : name,
        insertTextRules: CompletionItemInsertTextRule.InsertAsSnippet,
        sortText: `2${name}`,
        range,
      }));
      const keywords = [...KEYWORDS, 'IS NULL', 'IS NOT NULL'].map((word) => ({
        label: word,
        kind: CompletionItemKind.Keyword,
        insertText: word,
        sortText: `1${word}`,
        range,
      }));
      return { suggestions: isQuoted ? columns : [...columns, ...functions, ...keywords] };
    },
  };
}
