import './no-eval.ts';
import './tokens.css';
import { createRoot } from 'react-dom/client';
import { resumeSession } from '#/dashboard/lib/session/session.ts';
import { App } from './app.tsx';

// The session starts before React, so that its first requests overlap with the first render.
resumeSession();
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
