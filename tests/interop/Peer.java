import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.bouncycastle.pqc.crypto.ntru.NTRUKEMExtractor;
import org.bouncycastle.pqc.crypto.ntru.NTRUKEMGenerator;
import org.bouncycastle.pqc.crypto.ntru.NTRUKeyGenerationParameters;
import org.bouncycastle.pqc.crypto.ntru.NTRUKeyPairGenerator;
import org.bouncycastle.pqc.crypto.ntru.NTRUParameters;
import org.bouncycastle.pqc.crypto.ntru.NTRUPrivateKeyParameters;
import org.bouncycastle.pqc.crypto.ntru.NTRUPublicKeyParameters;
import org.bouncycastle.util.encoders.Hex;

/** Bouncy Castle's NTRU. Answers each line "SET OPERATION INPUT..." with its outputs, in hex. */
class Peer {
    public static void main(String[] arguments) throws Exception {
        var requests = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = requests.readLine()) != null; ) {
            String[] words = line.split(" ");
            var set = (NTRUParameters) NTRUParameters.class.getField(words[0]).get(null);
            var inputs = Arrays.stream(words).skip(2).map(Hex::decode).toArray(byte[][]::new);
            var outputs = Arrays.stream(call(set, words[1], inputs)).map(Hex::toHexString);
            System.out.println(outputs.collect(Collectors.joining(" ")));
        }
    }

    static byte[][] call(NTRUParameters set, String operation, byte[][] inputs) throws Exception {
        // Seeded before its first use, this generator repeats itself, and so does a failure.
        var random = SecureRandom.getInstance("SHA1PRNG");
        switch (operation) {
            case "keypair":
                random.setSeed(inputs[0]);
                return keypair(set, random);
            case "enc":
                random.setSeed(inputs[1]);
                return enc(new NTRUPublicKeyParameters(set, inputs[0]), random);
            case "dec":
                var extractor = new NTRUKEMExtractor(new NTRUPrivateKeyParameters(set, inputs[1]));
                return new byte[][] {extractor.extractSecret(inputs[0])};
            default:
                throw new IllegalArgumentException(operation);
        }
    }

    static byte[][] keypair(NTRUParameters set, SecureRandom random) {
        var generator = new NTRUKeyPairGenerator();
        generator.init(new NTRUKeyGenerationParameters(random, set));
        var pair = generator.generateKeyPair();
        return new byte[][] {
            ((NTRUPublicKeyParameters) pair.getPublic()).getEncoded(),
            ((NTRUPrivateKeyParameters) pair.getPrivate()).getEncoded(),
        };
    }

    static byte[][] enc(NTRUPublicKeyParameters pk, SecureRandom random) {
        var result = new NTRUKEMGenerator(random).generateEncapsulated(pk);
        return new byte[][] {result.getEncapsulation(), result.getSecret()};
    }
}
