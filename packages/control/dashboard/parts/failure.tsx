import { ApiError } from '../api.js';

/** Says what went wrong, if anything. */
export function Failure({ error, note }: { error: Error | undefined; note?: string | undefined }) {
  if (!error) return null;
  const problems = error instanceof ApiError ? error.problems : undefined;
  return (
    <div class="alert" role="alert">
      {problems ? (
        <ul>
          {problems.map(({ line, path, message }) => (
            <li key={`${path} ${message}`}>
              {line !== undefined && `Line ${line}: `}
              {path && <code>{path}</code>} {message}
            </li>
          ))}
        </ul>
      ) : (
        `${error.message} ${note ?? ''}`
      )}
    </div>
  );
}
