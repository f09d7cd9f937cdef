export default ['packages/*', 'tests'];
