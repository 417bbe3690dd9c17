import { formatPin } from '#/core/api/record.ts';
import type { Principal } from '#/core/api/wire.ts';
import type { FittedContext, ValidatedSelection } from '#/core/context/budget.ts';
import { contextRequestSchema, type ContextRequest } from '#/core/context/request.ts';
import { formatContext } from '#/core/context/text.ts';
import { DeskError, parseInput, toDeskError } from '#/core/utils/errors.ts';
import { pluralize } from '#/core/utils/format-count.ts';
import { acknowledgeWholeWorkspace } from '#/dashboard/features/auth/components/acknowledgement.tsx';
import { API_URL } from '#/dashboard/lib/base-urls.ts';
import { copyText } from '#/dashboard/lib/clipboard.ts';
import { downloadText } from '#/dashboard/lib/download.ts';
import { findInstallation, formatCommandLine } from '#/dashboard/lib/installation.ts';
import { toast } from '#/dashboard/stores/toast.ts';
import { computePreview, type PreviewRequest } from './preview.ts';

export type ExportMethod = 'copy' | 'download' | 'tool_call' | 'command';

interface DisplayedContext {
  request: PreviewRequest;
  fitted: FittedContext;
  revalidate: () => Promise<ValidatedSelection>;
}

/**
 * Revalidates the context on the server, exports it by `method` and shows the result in a toast.
 */
export async function exportContext(
  principal: Principal,
  method: ExportMethod,
  displayed: DisplayedContext,
): Promise<void> {
  if (!(await acknowledgeWholeWorkspace(principal))) return;
  const id = 'hand-over';
  try {
    const request = parseInput(contextRequestSchema, {
      ...displayed.request,
      scope_confirmation: 'whole_workspace',
    });
    toast({
      id,
      tone: 'good',
      title: await writeOutput(method, request, revalidateContext(displayed)),
    });
  } catch (error) {
    const title = `Nothing was ${method === 'download' ? 'downloaded' : 'copied'}`;
    toast({ id, tone: 'warn', title, description: toDeskError(error).message });
  }
}

async function revalidateContext({
  request,
  fitted: displayed,
  revalidate,
}: DisplayedContext): Promise<FittedContext> {
  const fresh = computePreview(await revalidate(), request);
  if (fresh.status === 'fitted') {
    const atDisplayedWatermark = {
      ...fresh.fitted.context,
      watermark: displayed.context.watermark,
    };
    if (formatContext(atDisplayedWatermark, request.format) === displayed.text) return fresh.fitted;
  }
  throw new DeskError('not_allowed', 'The context changed after it was shown. Look at it again.');
}

async function writeOutput(
  method: ExportMethod,
  request: ContextRequest,
  revalidated: Promise<FittedContext>,
): Promise<string> {
  switch (method) {
    case 'copy':
      await copyText(revalidated.then(({ text }) => text));
      return `Copied ${pluralize((await revalidated).bytes, 'byte')}`;
    case 'download': {
      const { text, bytes } = await revalidated;
      downloadText(`${request.project}-context.${request.format === 'json' ? 'json' : 'md'}`, text);
      return `Downloaded ${pluralize(bytes, 'byte')}`;
    }
    case 'tool_call':
      await copyText(revalidated.then(() => formatToolCall(request)));
      return 'Copied the tool call';
    case 'command':
      await copyText(Promise.all([formatCommand(request), revalidated]).then(([line]) => line));
      return 'Copied the command. It needs this workspace’s key in RSI_DATABASE_KEY or --key-file.';
  }
}

function formatToolCall(request: ContextRequest): string {
  return JSON.stringify({ name: 'rsi_read_project_context', arguments: request }, null, 2);
}

async function formatCommand({
  project,
  records,
  byte_budget,
  format,
}: ContextRequest): Promise<string> {
  const selectionArgs = ['--url', API_URL, '--project', project, ...records.map(formatPin)];
  const outputArgs = ['--budget', String(byte_budget), '--format', format, '--whole-workspace'];
  return formatCommandLine(await findInstallation(), ['context', ...selectionArgs, ...outputArgs]);
}
