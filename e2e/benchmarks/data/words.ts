const splitWords = (words: string) => words.trim().split(/\s+/);

/** Sorted by descending frequency. */
export const ENGLISH = splitWords(`
  the to and of is in for on with after before that not was we it from until when each review
  release test migration customer rollback invoice index query deploy staging cache schema retry
  timeout replica backup restore latency budget owner evidence report draft approval contract queue
  worker cluster region gateway webhook payment refund ledger account session upload export import
  search ranking locale translation checklist incident alert threshold dashboard metric baseline
  regression benchmark fixture snapshot branch commit package version licence vendor quota
  capacity traffic cohort survey pricing discount renewal onboarding tutorial screenshot layout
  contrast keyboard printer warehouse shipment carrier forecast audit policy retention consent
  passed failed blocked merged measured confirmed reverted skipped pending missing stale slower
  faster larger duplicate partial nightly weekly manual automatic upstream downstream temporary
  because although unless between without against during should cannot needs shows keeps breaks
`);

export const ACCENTED = splitWords(
  'café résumé naïve Zürich São façade señal Kraków déjà Malmö crème',
);

export const CJK = splitWords(
  '移行計画 検証済み 請求書 数据库 回滚方案 发布说明 배포 검토 障害報告',
);

export const SYLLABLES = splitWords(`
  ba bel bri cor cu dan del dro fa fen gal gor hal hu jin ka kel lam lo lun mar mi mon nar nel
  no pa pel pri qua ran rel ro sa sel son tar ti tor u val ven vi wen yo zan
`);

export const PROJECTS = splitWords(`
  billing checkout mobile search platform warehouse support identity analytics payroll catalog
  shipping marketing compliance translations storage gateway pricing reporting archive
`);

export const AUTHORS = splitWords(
  'build-agent test-agent research-agent docs-agent ops-agent planner',
);

export const OWNERS = splitWords(
  'reviewer release-lead security finance design support-lead legal',
);
