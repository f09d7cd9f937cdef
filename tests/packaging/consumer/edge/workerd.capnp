using Workerd = import "/workerd/workerd.capnp";

# This date comes before Node's modules and globals were on by default.
const config :Workerd.Config = (
  services = [
    (name = "main", worker = (
      modules = [(name = "bundle.js", esModule = embed "bundle.js")],
      compatibilityDate = "2024-01-01",
    )),
  ],
);
