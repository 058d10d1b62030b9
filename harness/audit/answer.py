"""The other checks compare a build with itself. This one ties it to the specification."""

from harness.audit import Finding
from harness.audit.subject import Subject, Values
from harness.families import kat
from harness.families.drbg import Drbg
from harness.project.manifest import Scheme


def known_answer(scheme: Scheme, subject: Subject, _seed: int) -> None:
    (seed,) = kat.seeds(1)
    kernels = subject.link()
    kernels.randombytes = Drbg(seed)
    values: Values = {"seed": seed}
    for function in subject.functions:
        if function.name not in ("keypair", "enc", "dec"):
            continue
        addresses = {b.name: kernels.alloc(bytes(b.size)) for b in function.outputs}
        addresses |= {b.name: kernels.alloc(values[b.name]) for b in function.inputs}
        kernels.call(function.symbol, *addresses.values())
        for buffer in function.outputs:
            output = kernels.read(addresses[buffer.name], buffer.size)
            if values.setdefault(buffer.name, output) != output:
                raise Finding("enc and dec give different secrets")
    if kat.digest([values]) != kat.published_digests(scheme)[1]:
        raise Finding("the first entry does not have the published digest")
