<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<!-- Black on white, to survive a photocopier. The right tab stops are set for the paper. -->
<w:styles xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main">
  <w:docDefaults>
    <w:rPrDefault>
      <w:rPr>
        <w:rFonts w:ascii="Cambria" w:hAnsi="Cambria"/><w:sz w:val="22"/><w:lang w:val="en-GB"/>
      </w:rPr>
    </w:rPrDefault>
    <w:pPrDefault><w:pPr><w:widowControl/></w:pPr></w:pPrDefault>
  </w:docDefaults>
  <w:style w:type="paragraph" w:default="1" w:styleId="Normal">
    <w:name w:val="Normal"/><w:qFormat/>
  </w:style>
  <w:style w:type="paragraph" w:styleId="BodyText">
    <w:name w:val="Body Text"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:keepLines/>
      <w:spacing w:before="0" w:after="100" w:line="259" w:lineRule="auto"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Title">
    <w:name w:val="Title"/><w:basedOn w:val="Normal"/><w:next w:val="BodyText"/><w:qFormat/>
    <w:pPr>
      <w:keepNext/>
      <w:pBdr><w:bottom w:val="single" w:sz="14" w:space="5" w:color="000000"/></w:pBdr>
      <w:tabs><w:tab w:val="right" w:pos="TEXT_WIDTH"/></w:tabs>
      <w:spacing w:before="0" w:after="200"/>
    </w:pPr>
    <w:rPr><w:b/><w:sz w:val="38"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading1">
    <w:name w:val="heading 1"/><w:basedOn w:val="Normal"/><w:next w:val="BodyText"/><w:qFormat/>
    <w:pPr>
      <w:keepNext/>
      <w:spacing w:before="360" w:after="100"/>
      <w:outlineLvl w:val="0"/>
    </w:pPr>
    <w:rPr><w:b/><w:sz w:val="28"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading2">
    <w:name w:val="heading 2"/><w:basedOn w:val="Normal"/><w:next w:val="BodyText"/><w:qFormat/>
    <w:pPr>
      <w:keepNext/>
      <w:pBdr><w:bottom w:val="single" w:sz="4" w:space="2" w:color="000000"/></w:pBdr>
      <w:tabs><w:tab w:val="right" w:pos="TEXT_WIDTH"/></w:tabs>
      <w:spacing w:before="300" w:after="120"/>
      <w:outlineLvl w:val="1"/>
    </w:pPr>
    <w:rPr><w:b/><w:sz w:val="23"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Heading3">
    <w:name w:val="heading 3"/><w:basedOn w:val="Normal"/><w:next w:val="BodyText"/><w:qFormat/>
    <w:pPr>
      <w:keepNext/>
      <w:spacing w:before="160" w:after="80"/>
      <w:outlineLvl w:val="2"/>
    </w:pPr>
    <w:rPr><w:b/><w:caps/><w:spacing w:val="10"/><w:sz w:val="17"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Appendix" w:customStyle="1">
    <w:name w:val="Appendix Heading"/><w:basedOn w:val="Heading1"/><w:qFormat/>
    <w:pPr><w:pageBreakBefore/></w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Fields" w:customStyle="1">
    <w:name w:val="Name and Date"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:spacing w:before="360" w:after="240"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Aside" w:customStyle="1">
    <w:name w:val="Aside"/><w:basedOn w:val="BodyText"/><w:qFormat/>
    <w:rPr><w:i/><w:sz w:val="20"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Restated" w:customStyle="1">
    <w:name w:val="Restated Question"/><w:basedOn w:val="BodyText"/><w:qFormat/>
    <w:rPr><w:sz w:val="20"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Option" w:customStyle="1">
    <w:name w:val="Option"/><w:basedOn w:val="BodyText"/><w:qFormat/>
    <w:pPr>
      <w:spacing w:before="0" w:after="50"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Space" w:customStyle="1">
    <w:name w:val="Working Space"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:spacing w:line="20" w:lineRule="exact"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Reply" w:customStyle="1">
    <w:name w:val="Answer Line"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:spacing w:before="100" w:after="220"/>
      <w:jc w:val="right"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Answer" w:customStyle="1">
    <w:name w:val="Answer"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:keepLines/>
      <w:pBdr>
        <w:top w:val="single" w:sz="4" w:space="3" w:color="F0F0F0"/>
        <w:left w:val="single" w:sz="24" w:space="6" w:color="000000"/>
        <w:bottom w:val="single" w:sz="4" w:space="3" w:color="F0F0F0"/>
      </w:pBdr>
      <w:shd w:val="clear" w:color="auto" w:fill="F0F0F0"/>
      <w:spacing w:before="120" w:after="160"/>
      <w:ind w:left="180"/>
      <w:contextualSpacing/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="WrongAnswer" w:customStyle="1">
    <w:name w:val="Wrong Answer"/><w:basedOn w:val="BodyText"/><w:qFormat/>
    <w:pPr>
      <w:spacing w:before="0" w:after="50"/>
      <w:ind w:left="360" w:hanging="360"/>
    </w:pPr>
    <w:rPr><w:sz w:val="20"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Equation" w:customStyle="1">
    <w:name w:val="Equation"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:spacing w:before="40" w:after="120"/>
      <w:jc w:val="center"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Figure" w:customStyle="1">
    <w:name w:val="Figure"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:spacing w:before="80" w:after="140"/>
      <w:jc w:val="center"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="CellLeft" w:customStyle="1">
    <w:name w:val="Cell"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:spacing w:before="40" w:after="40"/>
    </w:pPr>
    <w:rPr><w:sz w:val="21"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="CellCenter" w:customStyle="1">
    <w:name w:val="Cell Centred"/><w:basedOn w:val="CellLeft"/><w:qFormat/>
    <w:pPr>
      <w:jc w:val="center"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="CellRight" w:customStyle="1">
    <w:name w:val="Cell Right"/><w:basedOn w:val="CellLeft"/><w:qFormat/>
    <w:pPr>
      <w:jc w:val="right"/>
    </w:pPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="CellSmall" w:customStyle="1">
    <w:name w:val="Cell Small"/><w:basedOn w:val="CellCenter"/><w:qFormat/>
    <w:pPr>
      <w:spacing w:before="25" w:after="25"/>
    </w:pPr>
    <w:rPr><w:sz w:val="19"/></w:rPr>
  </w:style>
  <w:style w:type="paragraph" w:styleId="Footer">
    <w:name w:val="footer"/><w:basedOn w:val="Normal"/><w:qFormat/>
    <w:pPr>
      <w:tabs><w:tab w:val="right" w:pos="TEXT_WIDTH"/></w:tabs>
    </w:pPr>
    <w:rPr><w:sz w:val="17"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="Label" w:customStyle="1">
    <w:name w:val="Label"/><w:qFormat/>
    <w:rPr><w:b/><w:caps/><w:spacing w:val="10"/><w:sz w:val="17"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="LongTitle" w:customStyle="1">
    <w:name w:val="Long Title"/><w:qFormat/>
    <w:rPr><w:sz w:val="28"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="Badge" w:customStyle="1">
    <w:name w:val="Badge"/><w:qFormat/>
    <w:rPr><w:sz w:val="24"/></w:rPr>
  </w:style>
  <w:style w:type="character" w:styleId="Points" w:customStyle="1">
    <w:name w:val="Points"/><w:qFormat/>
    <w:rPr><w:b w:val="0"/><w:sz w:val="19"/></w:rPr>
  </w:style>
  <w:style w:type="table" w:styleId="DataTable" w:customStyle="1">
    <w:name w:val="Data Table"/>
    <w:tblPr>
      <w:tblBorders>
        <w:top w:val="single" w:sz="8" w:space="0" w:color="000000"/>
        <w:bottom w:val="single" w:sz="8" w:space="0" w:color="000000"/>
      </w:tblBorders>
      <w:tblCellMar><w:left w:w="100" w:type="dxa"/><w:right w:w="100" w:type="dxa"/></w:tblCellMar>
    </w:tblPr>
    <w:tblStylePr w:type="firstRow">
      <w:tcPr><w:tcBorders><w:bottom w:val="single" w:sz="4" w:space="0" w:color="000000"/></w:tcBorders></w:tcPr>
    </w:tblStylePr>
  </w:style>
  <w:style w:type="table" w:styleId="GridTable" w:customStyle="1">
    <w:name w:val="Lookup Table"/>
    <w:tblPr>
      <w:tblBorders>
        <w:top w:val="single" w:sz="4" w:space="0" w:color="808080"/>
        <w:left w:val="single" w:sz="4" w:space="0" w:color="808080"/>
        <w:bottom w:val="single" w:sz="4" w:space="0" w:color="808080"/>
        <w:right w:val="single" w:sz="4" w:space="0" w:color="808080"/>
        <w:insideH w:val="single" w:sz="4" w:space="0" w:color="808080"/>
        <w:insideV w:val="single" w:sz="4" w:space="0" w:color="808080"/>
      </w:tblBorders>
      <w:tblCellMar><w:left w:w="100" w:type="dxa"/><w:right w:w="100" w:type="dxa"/></w:tblCellMar>
    </w:tblPr>
    <w:tblStylePr w:type="firstRow">
      <w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="F0F0F0"/></w:tcPr>
    </w:tblStylePr>
  </w:style>
</w:styles>
