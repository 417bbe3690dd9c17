import type { Pin } from '#/core/api/record.ts';
import { formatHandoffKey, STATUSES, type Handoff } from '#/core/handoffs/handoff.ts';
import { getDateInDays, type Write } from '#/testing/builders.ts';
import { createRandom } from './random.ts';
import { createWriter } from './text.ts';
import { AUTHORS, OWNERS, PROJECTS } from './words.ts';

const OPEN_STATUSES = STATUSES.filter((status) => status !== 'closed' && status !== 'corrected');

export interface Dataset {
  seed: number;
  size: number;
}

/** `handoffs` holds the current revisions, oldest first. `writes` also has sources and history. */
export function generateWorkspace({ seed, size }: Dataset) {
  const random = createRandom(seed);
  const { between, chance, pick, pickSkewed } = random;
  const writer = createWriter(random);
  const writes: Write[] = [];

  const sources = Array.from({ length: Math.max(40, size / 50) }, (_, index): Pin => {
    const key = `docs:${pick(PROJECTS)}-${index}`;
    const revisions = random.generateArray(1, 3, (): Write => [key, writer.markdown(3, 12)]);
    writes.push(...revisions);
    return { key, revision: revisions.length };
  });

  function pickEvidence(): Pin[] {
    const pins = chance(0.05)
      ? random.generateArray(10, 16, () => pick(sources))
      : random.generateArray(1, 3, () => pick(sources));
    return [...new Set(pins)].map((pin) => (chance(0.1) ? { ...pin, revision: 1 } : pin));
  }

  const latestPinByProject = new Map<string, Pin>();
  const handoffs = Array.from({ length: size }, (_, index): Handoff => {
    const project = pickSkewed(PROJECTS);
    const corrects = chance(0.05) ? latestPinByProject.get(project) : undefined;
    const openStatus = corrects ? 'corrected' : pick(OPEN_STATUSES);
    const handoff: Handoff = {
      project,
      id: `item-${index + 1}`,
      summary: writer.summary(),
      reason: writer.reason(),
      next_step: writer.sentence(),
      review_owner: pickSkewed(OWNERS),
      status: chance(0.8) ? 'closed' : openStatus,
      evidence: pickEvidence(),
      expires_at: getDateInDays(between(-5, 60)),
      ...(corrects && { corrects }),
      contributed_by: pickSkewed(AUTHORS),
    };
    const earlier = chance(0.1) ? [{ ...handoff, status: 'in_progress' as const }] : [];
    writes.push(...earlier, handoff);
    latestPinByProject.set(project, {
      key: formatHandoffKey(handoff),
      revision: earlier.length + 1,
    });
    return handoff;
  });

  return { handoffs, sources, writes };
}
