#!/usr/bin/env node
import '#/node/check-node-version.js';

// A static import would be parsed before the version check runs, and fail on an older Node.
await import('./program.ts');
