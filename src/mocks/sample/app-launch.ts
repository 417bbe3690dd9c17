import { BETA, GLOSSARY, REQUIREMENTS, SCOPE, SOURCES } from './app-launch-sources.ts';
import { createHandoffSteps, type SeedStep } from './seed-data.ts';

const { create, update, triage } = createHandoffSteps('app-launch');

/** Version 3 of the mobile app. The requirements tighten after the rollout was planned. */
export const APP_LAUNCH: SeedStep[] = [
  ...SOURCES,
  create('19d 2h', 'build-agent', 'offline-queue', {
    summary: 'Queue offline bookings on the device and replay them in order',
    reason:
      'Bookings are stored with an id made on the device, so a replay after a lost answer cannot book twice. Tested by cutting the network at each of the 14 steps of the flow.',
    next_step: 'Review what a client sees when the class filled up while they were offline.',
    review_owner: 'jonas',
    status: 'ready_for_review',
    evidence: [SCOPE],
  }),
  update('18d 1h', 'jonas', 'offline-queue', { status: 'in_progress' }),
  update('13d 3h', 'jonas', 'offline-queue', {
    status: 'closed',
    next_step: 'Shipped in beta 4. A full class now offers its waitlist.',
  }),
  create('15d 6h', 'mira', 'waitlist-notifications', {
    summary: 'Offer an open place to the waitlist one person at a time',
    reason:
      'Notifying everyone at once rewards whoever is holding their phone. Each person now has 15 minutes to accept, or 5 in the last two hours before the class.',
    next_step:
      'Add quiet hours: between 22:00 and 07:00 studio time, hold the offer until morning.',
    review_owner: 'jonas',
    status: 'in_progress',
    evidence: [SCOPE],
  }),
  create('13d 5h', 'build-agent', 'android-cold-start', {
    summary: 'Android cold start is 2.6 s: load the timetable after the first frame',
    reason:
      'A trace on the slowest supported phone shows 1.1 s spent parsing the cached timetable on the main thread.',
    next_step: 'Parse it in the background, and measure again in the next beta.',
    review_owner: 'jonas',
    status: 'in_progress',
    evidence: [BETA],
  }),
  update('7d 2h', 'build-agent', 'android-cold-start', {
    summary: 'Android cold start is down from 2.6 s to 1.7 s',
    next_step: 'Nothing remains: beta 5 meets the 2-second requirement.',
    status: 'closed',
    evidence: [BETA],
  }),
  create('10d 3h', 'build-agent', 'arabic-layout', {
    summary: 'Mirror the timetable for Arabic',
    reason:
      'Days now run from right to left, and the week starts on the day that the studio chooses. The waitlist button (قائمة الانتظار) no longer clips at large text sizes.',
    next_step: 'Have a native reader go through the booking flow.',
    review_owner: 'kenji',
    status: 'ready_for_review',
    evidence: [SCOPE, GLOSSARY],
  }),
  triage('9d 1h', 'kenji', 'arabic-layout', {
    kind: 'block',
    note: 'Our Arabic reader is away until next week. I have booked an hour with her.',
  }),
  create('6d 1h', 'build-agent', 'payment-sheet-crash', {
    summary: 'Fix the crash on rotating the phone during a payment',
    reason:
      'It is the top crash in beta 5, and only on Android. Rotation recreates the screen while the payment callback still holds the old one. Nobody was charged twice.',
    next_step:
      '- [x] Reproduce it in a UI test\n- [x] Keep the callback in the view model\n- [ ] Confirm in beta 6',
    review_owner: 'jonas',
    status: 'in_progress',
    evidence: [BETA],
  }),
  create('5d 4h', 'research-agent', 'rollout-plan', {
    summary: 'Roll out 3.0 in three stages over three days, starting at 10%',
    reason: `
      Beta 5 meets both health requirements.

      | | Required | iOS | Android |
      | --- | --- | --- | --- |
      | Crash-free sessions | 99.5% | 99.9% | 99.6% |
      | Cold start | 2 s | 1.15 s | 1.72 s |

      Stages of 10%, 50% and 100%, each held for 24 hours, finish before the weekend's bookings peak.`,
    next_step:
      'Submit both builds with manual release, and start the first stage on a Monday morning.',
    review_owner: 'mira',
    status: 'ready_for_review',
    evidence: [REQUIREMENTS, BETA],
  }),
  create('4d 2h', 'docs-agent', 'german-listing', {
    summary: 'Store-Eintrag auf Deutsch: Beschreibung und Änderungshinweise',
    reason:
      'Der Text folgt dem Glossar und duzt durchgehend. Der Untertitel „Kurse buchen, auch offline“ passt in die 30 Zeichen.',
    next_step:
      'Die fünf Screenshots mit größter Schrift neu aufnehmen: „Warteliste“ wird im dritten abgeschnitten.',
    review_owner: 'jonas',
    status: 'in_progress',
    evidence: [GLOSSARY],
  }),
  create('3d 5h', 'kenji', 'japanese-listing', {
    summary: '日本語のストア掲載文とリリースノートを用意しました',
    reason: `
      用語集に合わせて「クラス」を「レッスン」に統一しました。

      > いつものレッスンを、2タップで予約。電波がなくても大丈夫です 🧘

      オフラインの予約は確定ではないため、「予約完了」ではなく「リクエスト中」と表記しています。`,
    next_step:
      'スクリーンショット5枚を確認して、ストアに提出してください。\n\nIn English: check the five screenshots, then submit the listing.',
    review_owner: 'mira',
    status: 'ready_for_review',
    evidence: [GLOSSARY, SCOPE],
  }),
  create('2d 7h', 'mira', 'tablet-demand', {
    summary: 'Consider a front-desk tablet layout for 3.1',
    reason:
      'Tablets are out of scope for 3.0, but 61 beta testers run the phone layout on one, and nearly all of them are studio staff checking clients in.',
    next_step: 'Talk to five of those studios after the launch, before designing anything.',
    review_owner: 'kenji',
    status: 'proposed',
    evidence: [SCOPE],
  }),
  create('1d 1h', 'build-agent', 'screen-reader-fixes', {
    summary: 'Booking now works from start to finish with VoiceOver and TalkBack',
    reason: `
      The audit found 11 faults. The three that stopped a booking are fixed:

      - The date strip was one unlabelled element. Each day is now a button.
      - Focus stayed behind the payment sheet.
      - *Requested* and *confirmed* differed only in colour.

      The other eight are about reading order and do not block a task.`,
    next_step:
      'Try a booking on the test build with the screen curtain on. **The build lapses in two days**, and this handoff with it.',
    review_owner: 'mira',
    status: 'ready_for_review',
    evidence: [SCOPE],
    expiresInDays: 3,
  }),
];
