/** As a tracing or transaction decorator does. */
export const Wrapped = () => (_target, _name, descriptor) => {
  const { value } = descriptor;
  descriptor.value = function (...args) {
    return value.apply(this, args);
  };
};
