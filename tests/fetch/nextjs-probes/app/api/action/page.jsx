import { whoAmI } from './actions';

export default function Page() {
  return <form action={whoAmI} />;
}
