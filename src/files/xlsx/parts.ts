const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const LINKS = `${SCHEMAS}/officeDocument/2006/relationships`;
const CONTENT = 'application/vnd.openxmlformats';

/** Places in the style sheet's `cellXfs`. Each has the number format 49, which keeps a cell text when it is edited. */
export const STYLE = { cell: 1, header: 2, marked: 3 };

const ESCAPES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** What XML cannot hold, or would change, is spelled as _x000D_; and so is the underscore of such a spelling. */
const UNFIT = /[&<>"\uFFFE\uFFFF]|[^\t\n -\uFFFF]|_(?=x[\dA-Fa-f]{4})/g;

const spelled = (found: string): string =>
  ESCAPES[found] ?? `_x${found.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;

export const escaped = (text: string): string => (text.search(UNFIT) < 0 ? text : text.replaceAll(UNFIT, spelled));

export function sheetStart(widths: readonly number[]): string {
  const columns = widths.map((width, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`);
  return `${DECLARATION}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">\
<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>\
<cols>${columns.join('')}</cols><sheetData>`;
}

export const sheetEnd = (lastCell: string): string => `</sheetData><autoFilter ref="A1:${lastCell}"/>\
<ignoredErrors><ignoredError sqref="A1:${lastCell}" numberStoredAsText="1"/></ignoredErrors></worksheet>`;

const font = (more = ''): string => `<font>${more}<sz val="11"/><name val="Calibri"/></font>`;
const fill = (rgb: string): string =>
  `<fill><patternFill patternType="solid"><fgColor rgb="${rgb}"/></patternFill></fill>`;
const textStyle = (fontId: number, fillId: number): string =>
  `<xf numFmtId="49" fontId="${fontId}" fillId="${fillId}" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1"/>`;
const PLAIN = 'numFmtId="0" fontId="0" fillId="0" borderId="0"';

const STYLES = `<styleSheet ${MAIN}><fonts count="2">${font()}${font('<b/>')}</fonts>\
<fills count="4"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill>\
${fill('FFE8ECF1')}${fill('FFFFC7CE')}</fills><borders count="1"><border/></borders>\
<cellStyleXfs count="1"><xf ${PLAIN}/></cellStyleXfs>\
<cellXfs count="4"><xf ${PLAIN} xfId="0"/>${textStyle(0, 0)}${textStyle(1, 2)}${textStyle(1, 3)}</cellXfs>\
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;

function links(targets: readonly [type: string, path: string][]): string {
  const each = targets.map(
    ([type, path], at) => `<Relationship Id="r${at}" Type="${LINKS}/${type}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`;
}

export const sheetPath = (index: number): string => `worksheets/sheet${index + 1}.xml`;

/** Every part of a workbook but its sheets, by path. */
export function frameParts(sheets: readonly { name: string; lastCell: string }[]): [path: string, xml: string][] {
  const paths = sheets.map((_, index): [string, string] => ['worksheet', sheetPath(index)]);
  const inner: [string, string][] = [...paths, ['styles', 'styles.xml']];
  const types = [['sheet.main', 'workbook.xml'], ...inner].map(
    ([type, path]) =>
      `<Override PartName="/xl/${path}" ContentType="${CONTENT}-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const tabs = sheets.map(({ name }, at) => `<sheet name="${escaped(name)}" sheetId="${at + 1}" r:id="r${at}"/>`);
  const filters = sheets.map(({ name, lastCell }, at) => {
    const range = `'${escaped(name)}'!$A$1:${lastCell.replaceAll(/[A-Z]+|\d+/g, '$$$&')}`;
    return `<definedName name="_xlnm._FilterDatabase" localSheetId="${at}" hidden="1">${range}</definedName>`;
  });
  return Object.entries({
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types">\
<Default Extension="rels" ContentType="${CONTENT}-package.relationships+xml"/>\
<Default Extension="xml" ContentType="application/xml"/>${types.join('')}</Types>`,
    '_rels/.rels': links([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${LINKS}"><bookViews><workbookView/></bookViews>\
<sheets>${tabs.join('')}</sheets><definedNames>${filters.join('')}</definedNames></workbook>`,
    'xl/_rels/workbook.xml.rels': links(inner),
    'xl/styles.xml': STYLES,
  }).map(([path, xml]) => [path, DECLARATION + xml]);
}
