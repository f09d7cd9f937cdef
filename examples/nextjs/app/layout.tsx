import Image from 'next/image';
import Link from 'next/link';

export const metadata = { title: 'Headgate in Next.js', icons: '/logo.svg' };

export default function Layout({ children }: LayoutProps<'/'>) {
  return (
    <html lang="en">
      <body>
        <nav>
          <Image src="/logo.svg" alt="" width={16} height={16} /> <Link href="/">Home</Link>{' '}
          <Link href="/login">Log in</Link>
        </nav>
        <main>{children}</main>
      </body>
    </html>
  );
}
