import { z } from 'zod';

// The Content-Security-Policy forbids eval, so this must run before any schema is built.
z.config({ jitless: true });
