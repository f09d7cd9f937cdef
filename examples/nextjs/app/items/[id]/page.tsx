export default async function Item({ params }: PageProps<'/items/[id]'>) {
  const { id } = await params;
  return <h1>{`About item ${id}`}</h1>;
}
