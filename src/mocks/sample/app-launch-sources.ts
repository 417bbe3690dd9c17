import { revise, write, type SeedStep } from './seed-data.ts';

export const REQUIREMENTS = 'doc:app-launch:release-requirements';
export const SCOPE = 'doc:app-launch:scope';
export const BETA = 'data:app-launch:beta-health';
export const GLOSSARY = 'doc:app-launch:glossary';

export const SOURCES: SeedStep[] = [
  write(
    '26d 7h',
    'mira',
    SCOPE,
    `
    # Larkspur 3.0 for iOS and Android

    A client should be able to book their usual class in two taps, even on the underground.

    ## In

    - **Offline booking.** A booking made offline is shown as *requested* until the server confirms it. It never takes a place from someone who booked online first.
    - **Waitlists**, with a notification when a place opens.
    - Japanese, German and Arabic.
    - Every screen usable with VoiceOver, TalkBack and the largest text size.

    ## Out

    - Tablet layouts
    - Paying offline`,
  ),
  write(
    '22d 4h',
    'kenji',
    GLOSSARY,
    `
    # Glossary for translations

    | English | 日本語 | Deutsch | العربية |
    | --- | --- | --- | --- |
    | class | レッスン | Kurs | حصة |
    | booking | 予約 | Buchung | حجز |
    | waitlist | キャンセル待ち | Warteliste | قائمة الانتظار |
    | requested | リクエスト中 | angefragt | قيد الطلب |

    German uses „du“. Japanese uses です・ます. "Larkspur" is never translated.`,
  ),
  write(
    '20d 5h',
    'mira',
    REQUIREMENTS,
    `
    # Release requirements for 3.0

    ## Before the first user

    - Crash-free sessions in the beta are at least 99.5%.
    - Cold start is under 2 seconds on the slowest supported phone.
    - Store listings are ready in all four languages.

    ## Rollout

    - Start with 10% of users on both platforms.
    - Hold each stage for 24 hours.
    - Halt if failed bookings rise above 1%.

    ## Support

    Version 2 keeps working for 90 days.`,
  ),
  write('14d 2h', 'ops-agent', BETA, {
    build: '3.0.0-beta.3',
    testers: 412,
    ios: { crash_free_percent: 99.7, cold_start_ms: 1180 },
    android: { crash_free_percent: 98.9, cold_start_ms: 2640 },
    top_crash: 'Calendar sync after its permission is withdrawn',
  }),
  revise('7d 4h', 'ops-agent', BETA, {
    build: '3.0.0-beta.5',
    testers: 1038,
    ios: { crash_free_percent: 99.9, cold_start_ms: 1150 },
    android: { crash_free_percent: 99.6, cold_start_ms: 1720 },
    top_crash: 'Rotating the phone on the payment sheet',
  }),
  revise('0d 20h', 'priya', REQUIREMENTS, {
    'at least 99.5%.': 'at least 99.8% on each platform.',
    '10% of users on both platforms.': '1% of users, on iOS only. Android follows a week later.',
    '24 hours.': '48 hours.',
    'above 1%.': 'above 1%.\n- Never start a stage in the two days before the monthly billing run.',
  }),
];
