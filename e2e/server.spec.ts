import { expect, test } from '@playwright/test';
import { expectAccessible } from './steps/accessible';
import { openFlow } from './steps/app';
import { selectNode } from './steps/canvas';
import { openWithToken, pick, TYPES } from './steps/govern';
import { chain } from './steps/inspector';
import { downloadTable, pressRun, runFlow } from './steps/results';
import { goTo, press } from './steps/services';

test("the server's services are listed, and a script runs on its python3", async ({ page, request }) => {
  const headers = { authorization: `Bearer ${process.env.SLUICE_TEST_TOKEN}` };
  const name = `where_${Date.now()}`;
  const source = `import sys
def idq_where(text, params):
    return "out_uid,tag_value,tag_category\\n" + f"{sys.platform},SEEN,CLEANSED\\n" * len(text.splitlines())`;
  const named = (...names: string[]) => names.map((one) => ({ name: one }));
  const columns = { inputColumns: named('in_uid'), outputColumns: named('out_uid', 'tag_value', 'tag_category') };
  await request.post(`api/v1/custom/module/${name}`, { headers, data: source });
  await request.post('api/v1/service', {
    headers,
    data: { name, location: `/idq/custom/${name}/idq_where`, ...columns },
  });

  await openWithToken(page);
  await openFlow(page, chain([{ name: 'WHERE', kind: 'dq-service' }]), [TYPES]);
  await goTo(page, 'Services');
  await page.getByRole('region', { name: 'On the server' }).getByRole('button', { name }).click();
  await expect(page.getByRole('button', { name: /^(Edit|Delete)$/ })).toHaveCount(0);
  await expectAccessible(page);
  await press(page, 'Copy to this browser');
  await goTo(page, 'Flows');
  await selectNode(page, 'WHERE');
  await pick(page, 'Service', name);
  await pressRun(page);
  await expect(page.getByRole('dialog')).toContainText("this computer's python3");
  await runFlow(page, () => press(page, 'Allow and run'));
  expect((await downloadTable(page, 'Target'))[0]?.uid).toBe(process.platform);
});
