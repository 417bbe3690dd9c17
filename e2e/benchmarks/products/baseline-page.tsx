import { createRoot } from 'react-dom/client';

createRoot(document.getElementById('root')!).render(
  <ul>
    {Array.from({ length: 100 }, (_, index) => (
      <li key={index}>Row {index + 1}</li>
    ))}
  </ul>,
);
