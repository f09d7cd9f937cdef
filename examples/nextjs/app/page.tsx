import Link from 'next/link';

const ids = Array.from({ length: 12 }, (_, index) => index + 1);

export default function Home() {
  return (
    <>
      <h1>Items</h1>
      <ul>
        {ids.map((id) => (
          <li key={id}>
            <Link href={`/items/${id}`}>Item {id}</Link>
          </li>
        ))}
      </ul>
    </>
  );
}
