package io.schemadrift.diff.rename;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class PairingOddsTest {
  @Property(seed = "5", tries = 200)
  void smallGroupsAgreeWithCountingEveryPairing(@ForAll long seed) {
    Random random = new Random(seed);
    List<PairingOdds.Pair> pairs = new ArrayList<>();
    for (int cell = 0; cell < 12; cell++) {
      if (random.nextBoolean()) {
        pairs.add(new PairingOdds.Pair(cell / 4, cell % 4, random.nextGaussian() * 3));
      }
    }
    double all = 0;
    double[] holding = new double[pairs.size()];
    for (int subset = 0; subset < 1 << pairs.size(); subset++) {
      BitSet chosen = BitSet.valueOf(new long[] {subset});
      List<PairingOdds.Pair> pairing = chosen.stream().mapToObj(pairs::get).toList();
      if (pairing.stream().map(PairingOdds.Pair::from).distinct().count() == pairing.size()
          && pairing.stream().map(PairingOdds.Pair::to).distinct().count() == pairing.size()) {
        double odds = Math.exp(pairing.stream().mapToDouble(PairingOdds.Pair::score).sum());
        all += odds;
        chosen.stream().forEach(i -> holding[i] += odds);
      }
    }
    double[] confidences = PairingOdds.confidences(pairs);
    for (int i = 0; i < pairs.size(); i++) {
      assertThat(confidences[i]).isCloseTo(holding[i] / all, within(1e-9));
    }
  }

  @Test
  void largeGroupsAreEstimated() {
    List<PairingOdds.Pair> star =
        IntStream.range(0, 300)
            .mapToObj(to -> new PairingOdds.Pair(0, to, to == 0 ? Math.log(700) : 0))
            .toList();
    double[] confidences = PairingOdds.confidences(star);
    assertThat(confidences[0]).isCloseTo(0.7, within(1e-9));
    assertThat(confidences[1]).isCloseTo(0.001, within(1e-9));
  }
}
