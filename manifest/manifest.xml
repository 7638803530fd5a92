<?xml version="1.0" encoding="UTF-8"?>
<!-- `quoteproof addin install` writes a copy with your port and token. Keep that copy to yourself. -->
<OfficeApp xmlns="http://schemas.microsoft.com/office/appforoffice/1.1"
           xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
           xmlns:bt="http://schemas.microsoft.com/office/officeappbasictypes/1.0"
           xsi:type="TaskPaneApp">
  <Id>6f1d3c52-8b7e-4a49-9d0c-2e5a71b4c8f3</Id>
  <Version>1.0.0.0</Version>
  <ProviderName>Quoteproof</ProviderName>
  <DefaultLocale>en-US</DefaultLocale>
  <DisplayName DefaultValue="Quoteproof"/>
  <Description DefaultValue="Checks every quotation and pin cite against the source page, on this computer. It adds comments and never changes your text."/>
  <IconUrl DefaultValue="https://localhost:47615/icons/icon-32.png"/>
  <HighResolutionIconUrl DefaultValue="https://localhost:47615/icons/icon-64.png"/>
  <SupportUrl DefaultValue="https://localhost:47615/"/>
  <Hosts>
    <Host Name="Document"/>
  </Hosts>
  <!-- Comments need WordApi 1.4. The pane asks for that itself, so that an older Word still gets the results. -->
  <Requirements>
    <Sets DefaultMinVersion="1.1">
      <Set Name="WordApi" MinVersion="1.1"/>
    </Sets>
  </Requirements>
  <DefaultSettings>
    <SourceLocation DefaultValue="https://localhost:47615/pane/"/>
  </DefaultSettings>
  <Permissions>ReadWriteDocument</Permissions>
  <VersionOverrides xmlns="http://schemas.microsoft.com/office/taskpaneappversionoverrides" xsi:type="VersionOverridesV1_0">
    <Hosts>
      <Host xsi:type="Document">
        <DesktopFormFactor>
          <ExtensionPoint xsi:type="PrimaryCommandSurface">
            <OfficeTab id="TabHome">
              <Group id="Quoteproof.Group">
                <Label resid="Name"/>
                <Icon>
                  <bt:Image size="16" resid="Icon16"/>
                  <bt:Image size="32" resid="Icon32"/>
                  <bt:Image size="80" resid="Icon80"/>
                </Icon>
                <Control xsi:type="Button" id="Quoteproof.Open">
                  <Label resid="Button"/>
                  <Supertip>
                    <Title resid="Button"/>
                    <Description resid="Tip"/>
                  </Supertip>
                  <Icon>
                    <bt:Image size="16" resid="Icon16"/>
                    <bt:Image size="32" resid="Icon32"/>
                    <bt:Image size="80" resid="Icon80"/>
                  </Icon>
                  <Action xsi:type="ShowTaskpane">
                    <TaskpaneId>Quoteproof</TaskpaneId>
                    <SourceLocation resid="Pane"/>
                  </Action>
                </Control>
              </Group>
            </OfficeTab>
          </ExtensionPoint>
        </DesktopFormFactor>
      </Host>
    </Hosts>
    <Resources>
      <bt:Images>
        <bt:Image id="Icon16" DefaultValue="https://localhost:47615/icons/icon-16.png"/>
        <bt:Image id="Icon32" DefaultValue="https://localhost:47615/icons/icon-32.png"/>
        <bt:Image id="Icon80" DefaultValue="https://localhost:47615/icons/icon-80.png"/>
      </bt:Images>
      <bt:Urls>
        <bt:Url id="Pane" DefaultValue="https://localhost:47615/pane/"/>
      </bt:Urls>
      <bt:ShortStrings>
        <bt:String id="Name" DefaultValue="Quoteproof"/>
        <bt:String id="Button" DefaultValue="Check Quotes"/>
      </bt:ShortStrings>
      <bt:LongStrings>
        <bt:String id="Tip" DefaultValue="Check this brief's quotations and pin cites against their sources."/>
      </bt:LongStrings>
    </Resources>
  </VersionOverrides>
</OfficeApp>
